import { attribute } from '../src/dom/attribute-element.ts';
import { number, text } from '../src/dom/attribute-types.ts';
import { addChild } from '../src/dom/children.ts';
import { ScopedElement } from '../src/dom/scoped-element.ts';
import { adoptSheets } from '../src/dom/sheets.ts';
import type { Choice } from '../src/features/choices/choice.ts';
import { Choices } from '../src/features/choices/choices.ts';
import { styleStep } from '../src/features/steps/caption.ts';
import { StepTransition } from '../src/features/steps/transition.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';
import type { EffectStep } from './effect-step.ts';

/** Inside a step or another choice, its text is part of that one's caption. */
const INLINE = ':host,slot{display:contents}';

/**
 * Its children apply only while one of the page's own checkboxes, radios or options is chosen.
 *
 * @tag effect-when
 * @slot - Styles, effects, labels and meshes. Any other content is its caption.
 * @attr {boolean} hidden - Switches it off.
 * @attr {boolean} data-current - Set by the scene while its condition holds.
 * @csspart caption - The box that holds its text.
 */
export class EffectWhen extends ScopedElement implements Choice {
  static override tag = 'effect-when';

  /** The id of the checkbox, radio or `<option>` that must be chosen. */
  @attribute(text()) checked!: string | null;
  /** The id of one that must not be. */
  @attribute(text()) unchecked!: string | null;
  /** The material variant that its parent's models show meanwhile. */
  @attribute(text()) variant!: string | null;
  /** Seconds that the picture takes to ease into it, and out of it. */
  @attribute(number(0.4, { min: 0, max: 60, step: 0.1, clamps: true })) duration!: number;

  /** @internal */
  applies = false;
  /** @internal */
  readonly caption = addChild(this.attachShadow({ mode: 'open' }), 'slot', { part: 'caption' });
  private readonly captionSize = new ResizeObserver(() => this.scene?.plugins.use(Choices).stackCaptions());

  constructor() {
    super();
    this.caption.addEventListener('slotchange', () => this.valueChanged());
  }

  /** @internal */
  get isInForce(): boolean {
    return this.applies && !!this.findParent();
  }

  override connectedCallback(): void {
    this.showCaption();
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    this.scene?.plugins.use(Choices).delete(this);
    this.captionSize.disconnect();
    super.disconnectedCallback();
  }

  /** @internal */
  setApplies(applies: boolean): void {
    const hasSwitched = applies !== this.applies;
    this.applies = applies;
    this.toggleAttribute('data-current', applies);
    this.showCaption();
    if (!hasSwitched) return;
    this.scene?.plugins.use(StepTransition).start(this.duration, false);
    // A step around it may have gained its only words, or lost them.
    this.closest<Element & Partial<EffectStep>>('effect-step')?.captionChanged?.();
  }

  protected override joining(scene: LiveScene): void {
    scene.plugins.use(Choices).add(this);
  }

  protected override valueChanged(): void {
    this.scene?.plugins.use(Choices).queue();
  }

  private showCaption(): void {
    const { applies, captionSize, caption } = this;
    const around = this.parentElement?.closest('effect-step,effect-when');
    if (applies && around) adoptSheets(this, [INLINE]);
    else if (styleStep(this, applies, applies, true)) captionSize.observe(caption);
    else captionSize.disconnect();
  }
}
