import { mat4 } from 'gl-matrix';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice, number, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { addChild } from '../src/dom/children.ts';
import { trace } from '../src/features/dimension/arrows.ts';
import { Drafter } from '../src/features/dimension/drafter.ts';
import type { Drawing } from '../src/features/dimension/drafting.ts';
import { lengthWriter } from '../src/util/length-writer.ts';
import { Gauge, lengthOf, spanBetween } from '../src/features/dimension/measure.ts';
import type { Span, Triple } from '../src/features/dimension/span.ts';
import { type Anchor, asOneName, findAnchor, isGone, locate } from '../src/features/hotspot/anchor.ts';
import { Board } from '../src/features/hotspot/board.ts';
import type { Sheet } from '../src/features/hotspot/label.ts';
import { LabelElement } from '../src/features/hotspot/label-element.ts';
import type { Rect } from '../src/math/plane.ts';
import { middleOf, transformPoint } from '../src/math/points.ts';
import { project } from '../src/runtime/projection.ts';
import { identity, type Matrix } from '../src/math/box.ts';
import { selectParts } from '../src/model/names.ts';
import { checkSelectors } from '../src/scene/check-selectors.ts';
import { isPlaceholder } from '../src/scene/meshes.ts';
import type { SceneNode } from '../src/scene/node.ts';
import type { Placement } from '../src/scene/placement.ts';

const UNMOVED = identity();
const AXES = ['x', 'y', 'z'] as const;
/** The room beside the model for a dimension, and for each that it may have to stand beyond, in CSS pixels. */
const ROOM = 40;
const MORE_ROOM = 28;

/**
 * Measures parts of its parent's models, or the distance between two points, and shows the length between arrows.
 *
 * @tag effect-dimension
 * @slot - What to show in place of the length.
 * @csspart content - The box that pads the text.
 * @csspart line - The dimension and witness lines, an SVG path.
 * @csspart halo - The wider line under them, which keeps them legible on any background.
 * @csspart tip - The arrowheads.
 */
export class EffectDimension extends LabelElement {
  static override tag = 'effect-dimension';

  /** The parts to measure. Without it or `from` and `to`, all of its parent's. */
  @attribute(text('names')) parts!: string | null;
  /** Which of its parent's axes to measure the parts along. Without it, the one that they are longest in. */
  @attribute(choice(AXES, null)) axis!: 'x' | 'y' | 'z' | null;
  /** One end, in its parent's axes, or in those of `from-anchor`. */
  @attribute(vector(null, { min: -3, max: 3, step: 0.01 })) from!: Vector | null;
  /** The other end. */
  @attribute(vector(null, { min: -3, max: 3, step: 0.01 })) to!: Vector | null;
  /** The part that `from` is on and follows. `from` is then like an `anchor-point`, or else the part's middle. */
  @attribute(text('names')) fromAnchor!: string | null;
  /** Likewise for `to`. */
  @attribute(text('names')) toAnchor!: string | null;
  /** Multiplies the length in the file's units: 1000 turns glTF's metres into millimetres. */
  @attribute(number(1, { min: 0, max: 1000, step: 1 })) factor!: number;
  /** Written after the number. */
  @attribute(text()) unit!: string | null;
  /** How many digits follow the decimal sign. Without it, the number has up to four figures. */
  @attribute(number(null, { min: 0, max: 10, step: 1, clamps: true })) decimals!: number | null;

  /** @internal */
  readonly hasLeader = false;
  private readonly drafter = new Drafter();
  private readonly reading = addChild(this.shadowRoot!, 'span', { part: 'content' });
  private holder?: SceneNode;
  /** The model whose units it measures in. */
  private placement?: Placement;
  private gauge?: Gauge;
  /** The parts that its two ends are on. */
  private anchors: (Anchor | undefined)[] = [];
  private span?: Span;
  private drawing?: Drawing;
  private write?: (length: number) => string;
  private measured: number | null = null;

  constructor() {
    super();
    // A slot's own fallback would give way to white space, or to an <effect-animate>.
    this.label.slot.addEventListener('slotchange', () => this.chooseContent());
  }

  /** The length as last drawn, times `factor`; `null` while there is nothing to measure. */
  get length(): number | null {
    return this.measured;
  }

  /** @internal */
  get margin(): number {
    return ROOM + MORE_ROOM * this.earlier.filter(({ axis }) => axis === this.axis).length;
  }

  /** @internal */
  get layoutKey(): string {
    return [this.span?.from, this.span?.to].flatMap((end) => end?.map((value) => +value.toFixed(5))).join();
  }

  /** The dimensions of its parent that are drawn before it. */
  private get earlier(): EffectDimension[] {
    const { present } = this.scene!.plugins.use(Board);
    return present
      .slice(0, present.indexOf(this))
      .filter((other): other is EffectDimension => other instanceof EffectDimension && other.holder === this.holder);
  }

  override connectedCallback(): void {
    this.label.setFramed(true);
    this.chooseContent();
    super.connectedCallback();
  }

  /** @internal */
  bind(): boolean {
    const scene = this.scene!;
    const { items, nodes } = scene;
    const { parts, axis, fromAnchor, toAnchor } = this;
    const [from, to] = [this.from ?? fromAnchor, this.to ?? toAnchor];
    const parent = this.findParent(true);
    const node = (this.holder = parent?.node);
    const within = items.slice(node?.firstItem, node?.endItem);
    const chosen = within.filter(
      ({ placement, part, listedPresence }) =>
        listedPresence !== 'gone' && (parts ? selectParts(placement.layout, parts).has(part) : !part.isBackdrop),
    );
    if (!from !== !to) this.warn(`has ${from ? 'from but no to' : 'to but no from'}. It needs both.`);
    const selectors = {
      parts,
      'from-anchor': fromAnchor && asOneName(fromAnchor),
      'to-anchor': toAnchor && asOneName(toAnchor),
    };
    for (const [name, selector] of Object.entries(selectors)) {
      if (parent && selector) checkSelectors(this, name, selector, nodes.slice(node?.index, node?.end));
    }
    const names = [fromAnchor, toAnchor];
    this.anchors = names.map((name) => (name ? findAnchor(scene, node, name) : undefined));
    this.placement = (this.anchors.find(Boolean) ?? chosen[0])?.placement;
    this.gauge = from || to ? undefined : new Gauge(chosen, axis ? AXES.indexOf(axis) : undefined);
    this.write = lengthWriter(this.closest('[lang]')?.getAttribute('lang') ?? '', this.decimals);
    this.measured = null;
    if (this.placement && isPlaceholder(this.placement)) return false;
    if (this.anchors.some((anchor, end) => names[end] && (!anchor || isGone(anchor)))) return false;
    return !!this.findParent() && (this.gauge ? chosen.length > 0 : !!from && !!to);
  }

  /** @internal */
  forgetLayout(): void {
    this.drafter.forget();
  }

  /** @internal */
  track(sheet: Sheet, room: Rect): void {
    const { label, gauge, reading } = this;
    const scene = this.scene!;
    label.isInView = false;
    this.drawing = undefined;
    // Witness lines are chosen for the view that a step arrives at.
    if (!label.isShown && scene.visible && scene.isTransitioning) return;
    const world = this.holder?.world ?? UNMOVED;
    const span = (this.span = gauge?.measure(world) ?? spanBetween(this.endOf(0, world), this.endOf(1, world)));
    this.measured = lengthOf(span, world, this.placement) * (this.values.factor as number);
    const words = [this.write!(this.measured), this.unit].filter(Boolean).join('\u00a0');
    if (reading.textContent !== words) {
      const isFirst = !reading.textContent;
      reading.textContent = words;
      if (isFirst) label.measure();
    }

    if (!label.isShown) this.drafter.forget();
    const center = project(scene, middleOf(scene.framing.content.box));
    const drawing = (this.drawing = this.drafter.draw(span, {
      project: (point) => project(scene, transformPoint(world, point)),
      size: label.size,
      room,
      center: center && scene.plugins.use(Board).columns.isOneRow ? [center[0], 0] : center,
      earlier: this.earlier.flatMap(({ drawing }) => (drawing?.size[0] ? drawing : [])),
    }));
    if (!drawing) return label.hide();
    label.isInView = true;
    label.aimAt(drawing.at, false);
    label.ends = drawing.ends;
    const { line, tips } = trace(drawing.at, drawing.size, drawing.ends, drawing.roots);
    label.show(sheet, drawing.at, [50, 50], line, tips);
  }

  protected override valueChanged(name: string): void {
    const isEnd = name === 'from' || name === 'to';
    // An end that is only being moved, perhaps in every frame, leaves the rest as it is.
    if (!isEnd || this.gauge || this.measured === null || !this.values[name]) this.rebind();
    this.scene?.redraw();
  }

  /** Where one of its ends is now, in its parent's axes. */
  private endOf(end: number, world: Matrix): Triple {
    const point = this.values[end ? 'to' : 'from'] as Triple;
    const anchor = this.anchors[end];
    return anchor ? (transformPoint(mat4.invert(identity(), world)!, locate(anchor, point)) as Triple) : point;
  }

  private chooseContent(): void {
    const hasOwn = !!this.textContent.trim() || !!this.querySelector(':not(effect-animate)');
    this.reading.hidden = hasOwn;
    this.label.slot.hidden = !hasOwn;
  }
}
