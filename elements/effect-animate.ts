import { attribute } from '../src/dom/attribute-element.ts';
import { flag, number, text, tidy } from '../src/dom/attribute-types.ts';
import { CompanionElement } from '../src/dom/companion-element.ts';
import { timeList, valueList } from '../src/features/animate/keys.ts';
import { Playback } from '../src/features/animate/playback.ts';
import { timeline, type Timeline } from '../src/features/animate/timelines.ts';
import { trackOf } from '../src/features/animate/track.ts';
import { easing } from '../src/features/animate/tween.ts';
import type { Plugin } from '../src/runtime/plugin.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';
import { Sweeps } from '../src/features/animate/sweeps.ts';
import type { SceneNode } from '../src/scene/node.ts';

const AT_LEAST_0 = { min: 0, max: 1e9, clamps: true };

/**
 * Animates a number, vector or colour attribute of its parent, without writing to the DOM.
 *
 * @tag effect-animate
 * @fires {EffectErrorEvent} effect-error - The attribute cannot be animated.
 */
export class EffectAnimate extends CompanionElement {
  static override tag = 'effect-animate';

  /** The name of the parent's attribute. */
  @attribute(text()) attribute!: string | null;
  /** The first value. Without it, the parent's own, or what the animation before it left. */
  @attribute(text()) from!: string | null;
  /** The last value. Without it, the parent's own. */
  @attribute(text()) to!: string | null;
  /** Keyframe values, separated by semicolons. They win over `from` and `to`. @public */
  // oxlint-disable-next-line no-explicit-any -- on other elements this name holds the parsed attributes
  @attribute(valueList()) override values!: any;
  /** When each key value is reached, from 0 to 1. Without it, at equal intervals. */
  @attribute(timeList()) keyTimes!: string | null;
  /** Seconds from the first value to the last. */
  @attribute(number(1, { ...AT_LEAST_0, step: 0.1 })) duration!: number;
  /** Seconds before it starts. A negative one starts it part of the way in. */
  @attribute(number(0, { min: -5, max: 5, step: 0.1 })) delay!: number;
  /** Any CSS easing, such as `ease-in-out` or `steps(4)`, from each value to the next. */
  @attribute(easing()) easing!: string;
  /** Plays every other cycle backward. */
  @attribute(flag()) alternate!: boolean;
  /** How many cycles it plays before it holds its last value. Without it, it loops. */
  @attribute(number(null, { ...AT_LEAST_0, step: 1 })) repeat!: number | null;
  /** What drives it: the scene's `clock`, the page's `scroll`, the scene's passage through the `view`, or the scrolling of the element `#id`. */
  @attribute(timeline()) timeline!: Timeline;

  protected override servesCompanions = true;
  /** @internal */
  protected override readonly plugin: Plugin & { animated?: boolean; easing?: boolean; period?: number } =
    Object.defineProperty({ update: () => this.advance() }, 'waiting', { get: () => this.playback?.waiting });
  private playback?: Playback;
  /** The scene's nodes when the target was found; nothing once it must be found again. */
  private boundTo?: SceneNode[];
  /** It outlives a playback, so that a change of attributes starts nothing anew. */
  private place = { start: NaN, scrolled: 0 };

  override disconnectedCallback(): void {
    this.unbind();
    this.place = { start: NaN, scrolled: 0 };
    super.disconnectedCallback();
  }

  protected override joining(scene: LiveScene): void {
    // It must see the page's changes before any animation adds its own.
    scene.plugins.use(Sweeps);
    if (this.shadowRoot) scene.recolor(this);
  }

  protected override valueChanged(name: string): void {
    // Key values are among its values too, and change nothing but the picture.
    if (EffectAnimate.attributeTypes.has(name)) this.boundTo = undefined;
    this.scene?.redraw();
  }

  private unbind(): void {
    this.playback?.stop();
    this.playback = this.boundTo = undefined;
  }

  private bind(scene: LiveScene): void {
    this.unbind();
    this.clearFailures();
    this.boundTo = scene.nodes;
    const wanted = tidy(this.attribute ?? '');
    let parent = this.findParent();
    // HTML puts whatever follows `<effect-animate />` inside it.
    while (parent instanceof EffectAnimate && !parent.findType(wanted)) parent = parent.findParent();
    // Its attributes may come with a file.
    if (!parent || parent.isIncomplete) return;
    const [name, type] = parent.findType(wanted) ?? [];
    if (!name || !type) return this.fail(`attribute="${wanted}" is not an attribute of <${parent.localName}>.`);
    if (!/number|vector|color/.test(type.kind)) return this.fail(`"${wanted}" is not a number, vector or colour.`);
    if (parent === scene.host.element && name === 'time' && this.timeline === 'clock') {
      return this.fail('The clock cannot drive its own time. Set timeline to scroll or view.');
    }
    this.playback = new Playback(this, scene, trackOf(parent, name, type), this.place);
  }

  private advance(): void {
    if (this.boundTo !== this.scene!.nodes) this.bind(this.scene!);
    this.playback?.advance();
    this.plugin.animated = this.playback?.animated;
    this.plugin.period = this.plugin.animated && this.timeline === 'clock' ? this.playback!.tween.period : undefined;
    this.plugin.easing = this.playback?.easing;
  }
}
