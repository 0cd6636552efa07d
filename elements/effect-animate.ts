import { attribute, type AttributeElement, type DeclaredType } from '../src/dom/attribute-element.ts';
import { choice, flag, number, text, tidy } from '../src/dom/attribute-types.ts';
import { CompanionElement } from '../src/dom/companion-element.ts';
import { mix, type Mixable } from '../src/features/animate/mix.ts';
import { sweepsOf } from '../src/runtime/sweeps.ts';
import { timelines } from '../src/features/animate/timelines.ts';
import { easing, Tween } from '../src/features/animate/tween.ts';
import type { SceneNode } from '../src/scene/node.ts';
import type { Behavior } from '../src/runtime/behaviors.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';

interface Target {
  parent: AttributeElement & { node?: SceneNode };
  name: string;
  type: DeclaredType;
}

const PLACING = /^(position|rotation|scale|size)$/;
const AT_LEAST_0 = { min: 0, max: 1e9, clamps: true };

const isHidden = (node?: SceneNode): boolean => !!node && (node.hidden || isHidden(node.parent));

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
  /** The first value. Without it, the parent's own. */
  @attribute(text()) from!: string | null;
  /** The last value. Without it, the parent's own. */
  @attribute(text()) to!: string | null;
  /** Seconds from `from` to `to`. */
  @attribute(number(1, { ...AT_LEAST_0, step: 0.1 })) duration!: number;
  /** Seconds before it starts. A negative one starts it part of the way in. */
  @attribute(number(0, { min: -5, max: 5, step: 0.1 })) delay!: number;
  /** Any CSS easing, such as `ease-in-out` or `steps(4)`. */
  @attribute(easing()) easing!: string;
  /** Plays every other round backward. */
  @attribute(flag()) alternate!: boolean;
  /** How many rounds it plays before it holds its last value. Without it, it loops. */
  @attribute(number(null, { ...AT_LEAST_0, step: 1 })) repeat!: number | null;
  /** What drives it: the scene's clock, the scrolling of the page, or the scene's passage through the viewport. */
  @attribute(choice(['clock', 'scroll', 'view'], 'clock')) timeline!: 'clock' | 'scroll' | 'view';

  protected override servesCompanions = true;
  /** @internal */
  protected readonly behavior: Behavior & { animated?: boolean; easing?: boolean } = { update: () => this.advance() };
  private target?: Target;
  private tween?: Tween;
  /** The scene's nodes when the target was found; nothing once it must be found again. */
  private boundTo?: SceneNode[];
  /** The ends as last spelled, the clock's time at the start, and what was last shown. */
  private ends = '';
  private start?: number;
  private progress?: number;
  private shown?: Mixable;
  private listeners?: AbortController;

  override disconnectedCallback(): void {
    this.unbind();
    this.boundTo = this.start = undefined;
    super.disconnectedCallback();
  }

  protected override joining(scene: LiveScene): void {
    // The room must have its turn in a frame first.
    sweepsOf(scene);
    if (this.shadowRoot) scene.recolor(this);
  }

  protected override valueChanged(name: string): void {
    if (name === 'first' || name === 'last') this.progress = undefined;
    else this.boundTo = undefined;
    this.scene?.redraw();
  }

  private unbind(): void {
    this.listeners?.abort();
    this.target?.parent.drive(this.target.name, undefined);
    if (this.scene) sweepsOf(this.scene).sweep(this);
    this.target = this.progress = undefined;
    this.behavior.animated = this.behavior.easing = false;
    this.ends = '';
  }

  private bind({ nodes, host }: LiveScene): void {
    this.unbind();
    this.boundTo = nodes;
    const parent = this.findParent();
    // Its attributes may come with a file.
    if (!parent || parent.isIncomplete) return;
    const wanted = tidy(this.attribute ?? '');
    const [name, type] = parent.findType(wanted) ?? [];
    if (!name || !type) return this.fail(`attribute="${wanted}" is not an attribute of <${parent.localName}>.`);
    if (!/number|vector|color/.test(type.kind)) return this.fail(`"${wanted}" is not a number, vector or colour.`);
    if (parent === host.element && name === 'time' && this.timeline === 'clock') {
      return this.fail('The clock cannot drive its own time. Set timeline to scroll or view.');
    }
    this.target = { parent, name, type };
    // The ends are parsed as the parent's attribute is, and so follow a change of theme too.
    this.types = new Map(this.types)
      .set('first', { ...type, attribute: 'from' })
      .set('last', { ...type, attribute: 'to' });
    this.tween = new Tween(this.values, this.timeline !== 'clock');
    if (this.timeline === 'clock') return;
    const options = { signal: (this.listeners = new AbortController()).signal, capture: true, passive: true };
    // An unseen scene catches up in its next frame.
    const follow = () => this.scene!.visible && this.advance();
    for (const root of new Set([this.getRootNode(), this.ownerDocument]))
      root.addEventListener('scroll', follow, options);
    this.ownerDocument.defaultView!.addEventListener('resize', follow, options);
  }

  /** Returns whether there are two values to go between. */
  private readEnds({ parent, name, type }: Target): boolean {
    const own = this.from && this.to ? null : parent.readValue(name);
    const ends = [this.from || own, this.to || own];
    if (this.ends !== (this.ends = ends.join('|'))) {
      ['first', 'last'].forEach((end, at) => {
        this.writeValue(end, ends[at]);
        this.resolve(end);
      });
      this.readProbes();
      const { node } = parent;
      const valueAt = (progress: number) =>
        mix(this.values.first as Mixable, this.values.last as Mixable, progress, type);
      const takesRoom = node && (PLACING.test(name) || (node.effect?.partValue && type.kind !== 'color'));
      sweepsOf(this.scene!).sweep(this, takesRoom && this.hasEnds ? { node, name, valueAt } : undefined);
      if (!this.hasEnds) this.fail(`"${type.attribute}" has no value of its own here, so it needs both from and to.`);
    }
    return this.hasEnds;
  }

  private get hasEnds(): boolean {
    return (this.values.first ?? null) !== null && (this.values.last ?? null) !== null;
  }

  private advance(): void {
    const scene = this.scene!;
    const { clock, host } = scene;
    if (this.boundTo !== scene.nodes) this.bind(scene);
    const { target, tween, timeline, behavior } = this;
    if (!target || !this.readEnds(target)) return;
    const { parent, name, type } = target;
    this.start ??= clock.held ? 0 : clock.time;
    const time = timeline === 'clock' ? clock.time - (clock.held ? 0 : this.start) : timelines[timeline](host.element);
    const progress = tween!.progressAt(time);
    behavior.animated = timeline === 'clock' && time < tween!.end && !isHidden(parent.node);
    if (progress !== this.progress || parent.values[name] !== this.shown) {
      this.shown = mix(this.values.first as Mixable, this.values.last as Mixable, (this.progress = progress), type);
      parent.drive(name, this.shown);
    }
    // The clock has been read by now, so a new time needs one more frame.
    behavior.easing = parent === host.element && name === 'time' && clock.time !== this.shown;
  }
}
