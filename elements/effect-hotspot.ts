import { attribute } from '../src/dom/attribute-element.ts';
import { flag, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { asOneName } from '../src/features/hotspot/anchor.ts';
import type { Sheet } from '../src/features/hotspot/label.ts';
import { LabelElement } from '../src/features/hotspot/label-element.ts';
import { occlusionOf, type Spot } from '../src/features/hotspot/occlusion.ts';
import { Pin } from '../src/features/hotspot/pin.ts';
import { project } from '../src/features/hotspot/projection.ts';
import { checkSelectors } from '../src/scene/check-selectors.ts';

/**
 * Pins HTML to a point of the scene or to a part of a model.
 *
 * @tag effect-hotspot
 * @slot - What to show, centred on the point or at the end of its leader.
 * @attr {boolean} occluded - Set by the scene while something hides the point.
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
  private readonly spot: Spot = {
    x: 0,
    y: 0,
    depth: 0,
    own: [],
    isInView: false,
    show: (is) => this.toggleAttribute('occluded', is),
  };
  private pin?: Pin;
  /** The edition of the picture that was last checked for what hides it. */
  private checked = -1;

  constructor() {
    super();
    this.addEventListener('gotpointercapture', () => this.holdCamera());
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
    this.label.dress(this.leader);
    super.connectedCallback();
  }

  protected override valueChanged(name: string): void {
    if (name === 'leader') this.label.dress(this.leader);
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
    const pin = (this.pin = parent && new Pin(scene, node, this.values, applies ? this.pin : undefined));
    this.checked = -1;
    this.spot.own = pin?.anchor?.items ?? [];
    if (!anchor || pin?.anchor) return applies;
    if (pin && node?.isShown !== false)
      checkSelectors(this, 'anchor', asOneName(anchor), scene.nodes.slice(node?.index, node?.end));
    return false;
  }

  /** @internal */
  track(sheet: Sheet): void {
    const { spot, label } = this;
    const scene = this.scene!;
    const pin = this.pin!;
    const isThere = pin.follow();
    const { perch } = pin;
    const point = project(scene, pin.point);
    const isArriving = scene.isTransitioning;
    if (perch && isArriving) perch.isChecked = false;
    label.isInView = label.isPending = false;
    if (point) {
      label.aimAt(point, !!perch?.hasHopped && scene.visible);
      spot.x = (2 * point[0]) / sheet.size[0] - 1;
      spot.y = 1 - (2 * point[1]) / sheet.size[1];
      spot.depth = scene.camera.depthOf(pin.point[0], pin.point[1], pin.point[2]);
      spot.perch = perch;
      spot.isInView = label.isInView = isThere && Math.max(Math.abs(spot.x), Math.abs(spot.y)) <= 1;
      label.isPending = perch?.isChecked === false;
      const isWanted = (label.isInView || !!perch) && !(this.leader && isArriving && !label.isShown);
      // A frame that only refines the picture hides nothing new.
      if (isWanted && this.checked !== (this.checked = scene.pictureRevision)) occlusionOf(scene).ask(spot);
    }
    if (perch) perch.hasHopped = false;
    if (this.leader) return;
    if (point && isThere) label.show(sheet, point, [50, 50]);
    else label.hide();
  }
}
