// lil-gui's controllers for each kind of attribute. The element holds the value; they only show and write it.
import { BooleanController, ColorController, type Controller, type GUI } from 'lil-gui';
import { NumberController, OptionController, StringController } from 'lil-gui';
import type { AttributeType } from '../../dom/attribute-types.ts';
import type { Rgba } from '../../dom/css-color.ts';
import { setAttributes } from '../../dom/scene-styles.ts';
import { droppedName } from '../../loaders/dropped.ts';
import type { Binding } from './binding.ts';
import { clamp } from '../../math/numbers.ts';

type Widget = (gui: GUI, binding: Binding) => Controller[];

/** An object and the name of its property, which is what a controller takes. */
const link = <T>(get: () => T, set: (value: T) => void) =>
  [Object.defineProperty({}, 'value', { get, set }), 'value'] as const;

/** Drops the dust that adding up steps leaves. */
const spell = (value: number) => String(+value.toFixed(10));
const hexOf = (channels: number[]) =>
  channels.map((value) => (0x100 + Math.round(clamp(value, 0, 1) * 255)).toString(16).slice(1)).join('');

/**
 * Takes over what is typed into a field: lil-gui would force numbers into the slider's range, and knows few colours.
 * `write` says whether the text was good. An emptied field resets the attribute.
 */
function onTyped(field: HTMLInputElement, binding: Binding, when: string, write: (text: string) => boolean): void {
  const stop = (event: Event) => event.stopImmediatePropagation();
  field.addEventListener(
    when,
    () => field.setAttribute('aria-invalid', `${!!field.value && !write(field.value)}`),
    true,
  );
  field.addEventListener('input', stop, true);
  field.addEventListener('keydown', (event) => event.key === 'Enter' && stop(event), true);
  field.addEventListener('change', () => field.value || binding.write(null));
  field.addEventListener('blur', () => field.removeAttribute('aria-invalid'));
  field.setAttribute('autocapitalize', 'off');
}

function writeIfGood(binding: Binding, text: string): boolean {
  const isGood = binding.parse(text) !== undefined;
  if (isGood) binding.write(text);
  return isGood;
}

class Slider extends NumberController {
  /** With this, lil-gui leaves the wheel and upward swipes to the page. */
  override get _hasScrollBar(): boolean {
    return true;
  }

  override updateDisplay(): this {
    this.$input.setAttribute('aria-valuenow', String(this.getValue()));
    return super.updateDisplay();
  }
}

/** A uniform declares no range, and a duration no useful end: those reach to twice the present value. */
function rangeOf({ min, max, step = 0.01 }: AttributeType, value: number): [number, number] {
  const reach = Math.max(step * 100, Math.abs(value) * 2);
  return [min ?? (value < 0 ? -reach : 0), max !== undefined && max < 1e6 ? max : reach];
}

/** `spread` gives the attribute's text with this slider's number in it. */
function slider(gui: GUI, binding: Binding, get: () => number | undefined, spread: (text: string) => string): Slider {
  const [min, max] = rangeOf(binding.type, get() ?? 0);
  const value = link(
    () => get() ?? '',
    (number) => binding.write(spread(spell(+number))),
  );
  const controller = new Slider(gui, ...value, min, max, binding.type.step ?? 0.01);
  setAttributes(controller.$input, { placeholder: 'auto', role: 'spinbutton' });
  onTyped(controller.$input, binding, 'input', (text) => writeIfGood(binding, spread(text)));
  return controller;
}

const number: Widget = (gui, binding) => [slider(gui, binding, () => (binding.value as number) ?? undefined, String)];

const vector: Widget = (gui, binding) =>
  Array.from({ length: binding.type.size! }, (_, axis) => {
    const numbers = () => binding.value as number[] | null;
    const spread = (text: string) =>
      Array.from({ length: binding.type.size! }, (_, at) =>
        at === axis ? text.replace(',', '.') : (numbers()?.[at] ?? 0),
      ).join(' ');
    return slider(gui, binding, () => numbers()?.[axis], spread);
  });

const color: Widget = (gui, binding) => {
  const rgba = () => (binding.element.values[binding.name] as Rgba | null) || [1, 1, 1, 1];
  // The browser's picker has no alpha, so the colour keeps its own.
  const value = link(
    () => `#${hexOf(rgba().slice(0, 3))}`,
    (hex) => binding.write(rgba()[3] < 1 ? hex + hexOf(rgba().slice(3)) : hex),
  );
  const controller = new ColorController(gui, ...value, 1);
  const { $input, $text } = controller;
  $input.tabIndex = 0;
  $text.placeholder = 'auto';
  controller.updateDisplay = () => {
    $input.value = controller.getValue();
    if (!$text.matches(':focus')) $text.value = [binding.value].flat().join(' ');
    return controller;
  };
  onTyped($text, binding, 'input', (text) => writeIfGood(binding, text));
  return [controller];
};

const boolean: Widget = (gui, binding) => {
  const value = link(
    () => binding.value,
    (on) => binding.write(on ? '' : binding.type.fallback ? 'false' : null),
  );
  return [new BooleanController(gui, ...value)];
};

const choice: Widget = (gui, binding) => {
  const choices = binding.choices!;
  // An empty `animation` means the first clip.
  const value = link(
    () => (binding.value === '' ? choices[0] : ((binding.value as string | null) ?? '—')),
    (chosen) => binding.write(choices.includes(chosen) ? chosen : null),
  );
  return [new OptionController(gui, ...value, binding.type.fallback === null ? ['—', ...choices] : choices)];
};

const text: Widget = (gui, binding) => {
  const shown = () => {
    const value = (binding.value as string | null) ?? '';
    return (binding.type.kind === 'url' && droppedName(value)) || value;
  };
  const controller = new StringController(gui, ...link(shown, () => {}));
  const { $input } = controller;
  controller.updateDisplay = () => {
    // Half-typed text stays until the value itself changes.
    if ($input.defaultValue !== shown()) $input.value = $input.defaultValue = shown();
    return controller;
  };
  // Half a file's or a part's name would only bring errors, so text waits for Enter.
  onTyped($input, binding, 'change', (typed) => writeIfGood(binding, typed));
  return [controller];
};

const widgets: Partial<Record<AttributeType['kind'], Widget>> = { number, vector, color, boolean };

export const addWidget: Widget = (gui, binding) =>
  (binding.choices ? choice : (widgets[binding.kind] ?? text))(gui, binding);
