import { attribute } from '../src/dom/attribute-element.ts';
import { flag, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { asOneName } from '../src/features/hotspot/anchor.ts';
import type { Sheet } from '../src/features/hotspot/label.ts';
import { LabelElement } from '../src/features/hotspot/label-element.ts';
import { occlusionOf, type Spot } from '../src/features/hotspot/occlusion.ts';
import { Pin } from '../src/features/hotspot/pin.ts';
import { project } from '../src/runtime/projection.ts';
import { contains } from '../src/math/plane.ts';
import { checkSelectors } from '../src/scene/check-selectors.ts';
import type { SceneNode } from '../src/scene/node.ts';
import { Latest } from '../src/util/latest.ts';

/**
 * Pins HTML to a point of the scene or to a part of a model.
 *
 * @tag effect-hotspot
 * @slot - What to show, centred on the point or at the end of its leader.
 * @attr {boolean} occluded - Set by the scene while something hides the point.
 * @attr {boolean} data-active - Set by the scene while an effect that has `linked-to` lights its part.
 * @csspart content - The box that pads a leader label's content.
 * @csspart line - The leader, an SVG path.
 * @csspart halo - The wider line under it, which keeps it legible on any background.
 * @csspart tip - The dot on the point.
 */
export class EffectHotspot extends LabelElement {
  static override tag = 'effect-hotspot';

  /** The point, in its parent's axes. With `anchor`, how far from that part. */
  @attribute(vector([0, 0, 0], { min: -3, max: 3, step: 0.01 })) position!: Vector;
  /** The name of a part of a model in its parent. It follows that part. */
  @attribute(text('names')) anchor!: string | null;
  /** Pins it to this point in the anchor's own axes, in place of its middle. */
  @attribute(vector(null, { min: -1, max: 1, step: 0.01 })) anchorPoint!: Vector | null;
  /** Stands it clear of the model and of other labels, with a line to its point. */
  @attribute(flag()) leader!: boolean;

  /** @internal */
  readonly margin = 0;
  /** @internal */
  protected pin?: Pin;
  private readonly spot = { isInView: false, show: (is: boolean) => void this.toggleAttribute('occluded', is) } as Spot;
  /** The revision of the picture that was last checked for what hides it. */
  private readonly checked = new Latest();

  constructor() {
    super();
    this.addEventListener('gotpointercapture', () => this.holdCamera());
    for (const type of ['pointerenter', 'focusin']) this.addEventListener(type, () => this.lightPart(true));
    for (const type of ['pointerleave', 'focusout']) this.addEventListener(type, () => this.lightPart(false));
  }

  /** Pointing at the label is pointing at its part. */
  private lightPart(isOn: boolean): void {
    const item = this.pin?.carrier;
    const hover = this.scene?.hover;
    if (isOn || hover?.hits.label?.item === item) hover?.point('label', isOn && item ? { item } : null);
  }

  /** Whether an effect that is linked to the page lights its part. */
  private get isLit(): boolean {
    const { hover } = this.scene!;
    const { anchor, carrier } = this.pin!;
    const lights = (node: SceneNode) => hover.isOn(node, node.values.eachPart ? anchor?.items : undefined);
    return !!carrier?.effects.some((node) => node.values.linkedTo && lights(node));
  }

  /** A label that drags a part would see it slip from under the hand if the automatic camera followed. */
  private holdCamera(): void {
    const { scene } = this;
    if (!scene) return;
    scene.framing.hold();
    const release = () => {
      scene.camera.glide(false);
      scene.framing.release();
    };
    // The document hears of it even if the label has gone.
    this.ownerDocument.addEventListener('lostpointercapture', release, { capture: true, once: true });
  }

  /** @internal */
  get hasLeader(): boolean {
    return this.leader;
  }

  override connectedCallback(): void {
    this.label.setFramed(this.leader);
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    this.lightPart(false);
    super.disconnectedCallback();
  }

  protected override valueChanged(name: string): void {
    if (name === 'leader') this.label.setFramed(this.leader);
    if (name !== 'position') this.rebind();
    this.scene?.redraw();
  }

  /** @internal */
  bind(): boolean {
    const scene = this.scene!;
    const { anchor } = this;
    const parent = this.findParent(true);
    const node = parent?.node;
    const applies = !!this.findParent();
    this.lightPart(false);
    const pin = (this.pin = parent && new Pin(scene, node, this.values, applies ? this.pin : undefined));
    this.checked.update(undefined);
    if (pin) this.spot.pin = pin;
    if (applies && this.matches(':hover,:focus-within')) this.lightPart(true);
    if (!anchor || pin?.anchor) return applies;
    if (pin && node?.isShown !== false)
      checkSelectors(this, 'anchor', asOneName(anchor), scene.nodes.slice(node?.index, node?.end));
    return false;
  }

  /** @internal */
  get layoutKey(): string {
    return this.pin!.key;
  }

  /** @internal */
  forgetLayout(): void {
    this.pin!.floating?.invalidate();
    this.checked.update(undefined);
  }

  /** @internal */
  track(sheet: Sheet): void {
    const { spot, label } = this;
    const scene = this.scene!;
    const pin = this.pin!;
    const isThere = pin.follow();
    const { floating } = pin;
    const point = project(scene, pin.point);
    if (floating && scene.isTransitioning) floating.state = 'unplaced';
    label.isInView = label.isPending = false;
    if (point) {
      label.aimAt(point, !!floating?.hasMoved && scene.visible);
      // A line to a point under the caption would strike through its text.
      const isCovered = this.leader && !!sheet.caption && contains(sheet.caption, point);
      spot.isInView = label.isInView = isThere && !isCovered && contains([0, 0, ...sheet.size], point);
      label.isPending = floating?.state === 'unplaced';
      const isWanted = (label.isInView || !!floating) && !(this.leader && scene.isTransitioning && !label.isShown);
      // A frame that only refines the picture hides nothing new.
      if (isWanted && this.checked.update(scene.pictureRevision)) occlusionOf(scene).ask(spot);
    }
    if (floating) floating.hasMoved = false;
    this.toggleAttribute('data-active', this.isLit);
    if (this.leader) return;
    if (point && isThere) label.show(sheet, point, [50, 50]);
    else label.hide();
  }
}
