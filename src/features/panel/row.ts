import type { GUI } from 'lil-gui';
import { addChild } from '../../core/index.ts';
import type { Binding } from './binding.ts';
import type { Control, RowHandle } from './field.ts';
import { idleReason } from './idle-reasons.ts';
import { addWidget } from './widgets.ts';

const HELD = 'Its animation waits until you reset it.';

let lastId = 0;

/** An attribute's labelled controls, its reset button, and a line for whatever the reader should know. */
export class PanelRow implements RowHandle {
  private readonly control: Control;
  private readonly button: HTMLElement;
  private readonly note: HTMLElement;
  /** Why the reader's last value was not taken, where it was typed, and the value that stayed. */
  private refusal?: { reason: string; field?: HTMLElement; over: string };

  constructor(
    readonly gui: GUI,
    readonly binding: Binding,
  ) {
    const { label, type, kind } = binding;
    const id = `note-${++lastId}`;
    const { controllers } = (this.control = addWidget(this));
    controllers.forEach(({ $name, domElement }, axis) => {
      domElement.dataset.attribute = type.attribute;
      // Only a vector's first line shows its name, but a screen reader hears it on each.
      $name.replaceChildren();
      addChild($name, 'span', { textContent: `${label} `, className: axis ? 'unseen' : '' });
      if (kind === 'vector') addChild($name, 'i', { textContent: type.axes?.[axis][0] ?? 'xyzw'[axis] });
      for (const field of domElement.querySelectorAll('input, select')) field.setAttribute('aria-describedby', id);
    });

    const title = `Reset ${label}`;
    this.button = addChild(controllers[0].domElement, 'button', { className: 'reset', title });
    this.button.setAttribute('aria-label', title);
    // It stays focusable when there is nothing to reset, so that the keyboard keeps its place after a press.
    this.button.addEventListener('click', () => this.canReset && this.reset());
    this.note = addChild(controllers.at(-1)!.domElement, 'small', { id, className: 'note' });
    this.note.setAttribute('aria-live', 'polite');
  }

  private get canReset(): boolean {
    return this.binding.canReset || !!this.refusal;
  }

  write(text: string | null, field?: HTMLElement): boolean {
    const reason = this.binding.write(text);
    this.clearRefusal();
    if (reason) {
      this.refusal = { reason, field, over: String(this.binding.value) };
      field?.setAttribute('aria-invalid', 'true');
      this.explain();
    }
    return !reason;
  }

  reset(): void {
    this.control.forget?.();
    this.binding.reset();
    this.clearRefusal();
    this.update(false);
  }

  clearRefusal(): void {
    this.refusal?.field?.removeAttribute('aria-invalid');
    this.refusal = undefined;
    this.explain();
  }

  update(refits: boolean): void {
    if (refits) this.control.fit?.();
    for (const controller of this.control.controllers) controller.updateDisplay();
    if (this.refusal && this.refusal.over !== String(this.binding.value)) this.clearRefusal();
    else this.explain();
  }

  private explain(): void {
    const { binding, note, button, refusal, canReset } = this;
    const reasons = binding.refs.map(idleReason);
    const idle = reasons.every(Boolean) ? reasons[0] : undefined;
    const text = refusal?.reason ?? idle ?? (binding.isHeld ? HELD : '');
    if (note.textContent !== text) note.textContent = text;
    for (const { domElement } of this.control.controllers) domElement.classList.toggle('idle', !!idle);
    button.setAttribute('aria-disabled', String(!canReset));
    button.tabIndex = canReset ? 0 : -1;
  }
}
