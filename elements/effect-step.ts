import { attribute } from '../src/dom/attribute-element.ts';
import { choice, flag, number, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { elevationLimit, orbit, zoomLimit } from '../src/dom/camera-types.ts';
import { ScopedElement } from '../src/dom/scoped-element.ts';
import { linkedElement } from '../src/dom/linked.ts';
import { addChild, setAttributes } from '../src/dom/children.ts';
import { copyOfText, styleStep, wordsOf } from '../src/features/steps/caption.ts';
import { Procedure } from '../src/features/steps/procedure.ts';
import type { Step } from '../src/features/steps/step.ts';
import { hasWebGl } from '../src/gl/context.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';

/**
 * One step of a procedure. Its children apply only while it is the scene's current step.
 *
 * @tag effect-step
 * @slot - Styles, effects, labels and meshes. Any other content is its caption.
 * @attr {boolean} hidden - Leaves it out of the procedure.
 * @attr {boolean} data-current - Set by the scene while it is the current step.
 * @csspart caption - The box that holds its text.
 */
export class EffectStep extends ScopedElement implements Step {
  static override tag = 'effect-step';

  /** Parts that are absent from earlier steps. In this one they stand off from their seat, and from the next they are seated. */
  @attribute(text('names')) adds!: string | null;
  /** Parts that stand off in this step, and are absent from later ones. */
  @attribute(text('names')) removes!: string | null;
  /** How far those stand off, in its parent's axes. Without it, in a direction in which they come free. */
  @attribute(vector(null, { min: -1, max: 1, step: 0.01 })) along!: Vector | null;
  /** Its children go on applying in all later steps. */
  @attribute(flag()) keep!: boolean;
  /** Seconds that the picture takes to ease into it. */
  @attribute(number(0.8, { min: 0, max: 60, step: 0.1, clamps: true })) duration!: number;
  /** The id of a page element that makes it current when clicked, and has `aria-current` meanwhile. */
  @attribute(text()) linkedTo!: string | null;
  /** The parts that the camera frames in this step. */
  @attribute(text('names')) focusParts!: string | null;
  /** Azimuth, elevation and zoom in this step. */
  @attribute(orbit) cameraOrbit!: Vector | null;
  /** Where the camera stands in this step. */
  @attribute(vector(null, { min: -10, max: 10, step: 0.05 })) cameraPosition!: Vector | null;
  /** What the camera looks at in this step. */
  @attribute(vector(null, { min: -3, max: 3, step: 0.05 })) cameraTarget!: Vector | null;
  /** The field of view in this step. */
  @attribute(number(null, { min: 1, max: 170, step: 1, clamps: true })) fov!: number | null;
  /** The projection in this step. */
  @attribute(choice(['perspective', 'orthographic'], null)) projection!: 'perspective' | 'orthographic' | null;

  /** The lowest angle, in degrees, that the reader can look from in this step. */
  @attribute(elevationLimit) minElevation!: number | null;
  /** The highest. */
  @attribute(elevationLimit) maxElevation!: number | null;
  /** How far the reader can zoom out in this step, on the scale of `camera-orbit`. */
  @attribute(zoomLimit) minZoom!: number | null;
  /** How far in. */
  @attribute(zoomLimit) maxZoom!: number | null;

  /** Whether its children apply. @internal */
  applies = false;
  /** @internal */
  readonly caption = addChild(this.attachShadow({ mode: 'open' }), 'slot', { part: 'caption' });
  private readonly captionSize = new ResizeObserver(() => this.makeRoom());
  private isCaptioned = false;

  constructor() {
    super();
    this.caption.addEventListener('slotchange', () => this.captionChanged());
  }

  override connectedCallback(): void {
    styleStep(this, false, this.applies, true);
    super.connectedCallback();
    if (this.parentElement?.closest(EffectStep.tag))
      this.warn("is inside another step. Is that one's end tag missing?");
  }

  override disconnectedCallback(): void {
    this.setState(false, false);
    if (this.scene) this.scene.plugins.use(Procedure).delete(this);
    super.disconnectedCallback();
  }

  /** @internal */
  setState(isCurrent: boolean, applies: boolean, showsCaption = true): void {
    const { scene, caption, captionSize } = this;
    if (applies !== this.applies) scene?.reread();
    this.applies = applies;
    this.isCaptioned = isCurrent && showsCaption;
    this.toggleAttribute('data-current', isCurrent);
    if (styleStep(this, this.isCaptioned, applies, !scene?.loads || hasWebGl())) captionSize.observe(caption);
    else captionSize.disconnect();
    this.makeRoom();
  }

  /** @internal */
  captionChanged(): void {
    this.valueChanged();
  }

  /** @internal */
  describe(): string {
    const linked = linkedElement(this, this.linkedTo);
    return this.title || wordsOf(this, false) || (linked && wordsOf(linked, false)) || wordsOf(this, true);
  }

  /** @internal */
  get text(): string {
    return wordsOf(this, true);
  }

  /** @internal */
  copyCaption(): DocumentFragment {
    const source = wordsOf(this, false) ? this : linkedElement(this, this.linkedTo);
    const copy = copyOfText(source ?? this);
    if (!source) copy.append(this.title);
    return copy;
  }

  protected override joining(scene: LiveScene): void {
    scene.plugins.use(Procedure).add(this);
  }

  protected override valueChanged(): void {
    if (this.scene) this.scene.plugins.use(Procedure).queue();
  }

  /** Keeps the model and its labels out from under the caption. @internal */
  makeRoom(): void {
    const { caption } = this;
    const top = this.isCaptioned && caption.offsetHeight && caption.offsetTop + caption.offsetHeight;
    // A long one scrolls, which takes the keyboard.
    setAttributes(caption, { tabindex: top && caption.scrollHeight > caption.clientHeight ? '0' : null });
    this.scene?.framing.reserve(this, top ? { top } : undefined);
  }
}
