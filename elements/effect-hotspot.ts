import { attribute } from '../src/dom/attribute-element.ts';
import { flag, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { type Anchor, carry, findAnchor, locate } from '../src/features/hotspot/anchor.ts';
import type { Sheet } from '../src/features/hotspot/label.ts';
import { LabelElement } from '../src/features/hotspot/label-element.ts';
import { occlusionOf, type Spot } from '../src/features/hotspot/occlusion.ts';
import { project } from '../src/features/hotspot/projection.ts';
import { identity, transformed } from '../src/math/box.ts';
import { checkNames } from '../src/scene/check-names.ts';
import type { Item } from '../src/scene/item.ts';
import type { SceneNode } from '../src/scene/node.ts';

const UNMOVED = identity();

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
  /** The name of a part of a model in its parent. It follows the middle of that part. */
  @attribute(text('names')) anchor!: string | null;
  /** Stands it clear of the model and of other labels, with a line to its point. */
  @attribute(flag()) leader!: boolean;

  /** @internal */
  readonly margin = 0;
  private readonly spot: Spot = { x: 0, y: 0, depth: 0, own: [], show: (is) => this.toggleAttribute('occluded', is) };
  private parent?: { node?: SceneNode };
  private found?: Anchor;
  /** The one mesh of its parent, which takes it along in an explosion. */
  private carrier?: Item;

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
    if (name === 'anchor' || name === 'leader') this.rebind();
    this.scene?.redraw();
  }

  /** @internal */
  bind(): boolean {
    const { nodes } = this.scene!;
    const { anchor } = this;
    const node = (this.parent = this.findParent())?.node;
    const items = this.scene!.items.slice(node?.firstItem, node?.endItem);
    const own = items.filter(({ placement }) => placement.node === node);
    this.carrier = own.every(({ part }) => part.node === own[0].part.node) ? own[0] : undefined;
    this.found = anchor ? findAnchor(items, anchor) : undefined;
    this.spot.own = this.found?.items ?? [];
    if (anchor && !this.found && this.parent) {
      checkNames(this, 'anchor', anchor.replaceAll(/\\?,/g, '\\,'), nodes.slice(node?.index, node?.end));
    }
    return !!this.parent && (!anchor || !!this.found);
  }

  /** Where it is in the world. */
  private findPoint(): number[] {
    const world = this.parent!.node?.world ?? UNMOVED;
    const [x, y, z] = this.values.position as Vector;
    const point = [0, 1, 2].map((axis) => transformed(world, axis, x, y, z));
    if (!this.found) return carry(point, this.carrier);
    return locate(this.found).map((value, axis) => value + point[axis] - world[12 + axis]);
  }

  /** @internal */
  track(sheet: Sheet): void {
    const { spot, label } = this;
    const scene = this.scene!;
    const [x, y, z] = this.findPoint();
    const point = project(scene, [x, y, z]);
    label.isInView = false;
    if (point) {
      [label.point[0], label.point[1]] = point;
      spot.x = (2 * point[0]) / sheet.size[0] - 1;
      spot.y = 1 - (2 * point[1]) / sheet.size[1];
      spot.depth = scene.camera.depthOf(x, y, z);
      label.isInView = Math.max(Math.abs(spot.x), Math.abs(spot.y)) <= 1;
      if (label.isInView) occlusionOf(scene).check(spot);
    }
    if (this.leader) return;
    if (point) label.show(sheet, point, [50, 50]);
    else label.hide();
  }
}
