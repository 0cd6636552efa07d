import { vec3 } from 'gl-matrix';
import { identity } from '../../math/box.ts';
import type { Values } from '../../effect/effect.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { displaces } from '../../scene/scene-effect.ts';
import type { Item } from '../../scene/item.ts';
import type { SceneNode } from '../../scene/node.ts';
import { type Anchor, carry, findAnchor, locate } from './anchor.ts';
import { Perch } from './perch.ts';
import { type Probe, proberOf } from './probe.ts';
import { transformPoint } from './projection.ts';
import { nearestPlace, nearestVertex, sampleAt, type Vertex } from './sample.ts';

const UNMOVED = identity();
const isGone = ({ listedPresence }: Item) => listedPresence === 'gone';
const takesPointer = ({ listedPresence }: Item) => listedPresence === 'solid' || listedPresence === 'translucent';

/** Follows a hotspot's point through clips, moves, hooks and cuts. It serves until the scene's items are listed again. */
export class Pin {
  readonly anchor?: Anchor;
  /** Where it is in the world. */
  point = [0, 0, 0];
  /** Present while it is free to sit anywhere on its anchor. */
  perch?: Perch;
  private readonly scene: LiveScene;
  private readonly parent?: SceneNode;
  private readonly values: Values;
  /** What takes it along: a part of its anchor, or the one mesh of its parent. */
  private readonly carrier?: Item;
  /** The effects that can cut it away. */
  private readonly cuts: SceneNode[];
  private probe?: Probe;
  private vertex?: Vertex;

  /** What the GPU has found for the pin `before` holds until it has been asked again. */
  constructor(scene: LiveScene, parent: SceneNode | undefined, values: Values, before?: Pin) {
    const { items, placements, nodes, effects } = (this.scene = scene);
    const name = values.anchor || (values.anchorPoint && '*');
    this.parent = parent;
    this.values = values;
    this.probe = before?.probe;
    if (name) {
      const within = parent ? placements.slice(parent.firstPlacement, nodes[parent.end - 1].endPlacement) : placements;
      this.anchor = findAnchor(within, items, name);
      this.carrier = this.anchor?.items[0];
      if (this.carrier && this.carrier.part === before?.carrier?.part) this.perch = before.perch;
      if (this.perch) this.perch.isStale = true;
    } else if (parent?.layout) {
      const { firstItem, endItem } = placements[parent.endPlacement - 1];
      if (firstItem < endItem && items[firstItem].part.node === items[endItem - 1].part.node)
        this.carrier = items[firstItem];
    }
    // A point that belongs to no part is cut only by what cuts everything around it.
    const surrounds = (node: SceneNode) =>
      (node.values.parts ?? '*') === '*' &&
      (!node.scope || (!!parent && parent.index >= node.scope.index && parent.index < node.scope.end));
    this.cuts = (this.carrier?.effects ?? effects.filter(surrounds)).filter(({ effect }) => effect?.clips);
  }

  /** Brings `point` up to date, and returns whether there is anything there to label. */
  follow(): boolean {
    const { anchor, carrier } = this;
    const world = this.parent?.world ?? UNMOVED;
    const position = transformPoint(world, this.values.position);
    let onPart = anchor ? locate(anchor, this.values.anchorPoint) : carry(position, carrier);
    const isThere = anchor?.items.length && !anchor.isBare ? !anchor.items.every(isGone) : !carrier || !isGone(carrier);
    const shift = isThere && carrier?.effects.some(displaces) ? this.findShift(onPart) : [0, 0, 0];
    if (shift) vec3.add(onPart, onPart, shift);
    this.perch = shift && this.isFree() ? (this.perch ?? new Perch()) : undefined;
    if (this.perch) onPart = this.alight(this.perch, onPart);
    this.point = anchor ? onPart.map((value, axis) => value + position[axis] - world[12 + axis]) : onPart;
    return isThere && !!shift && this.isKept(onPart);
  }

  private readonly isKept = (point: number[]) => !this.cuts.some((node) => node.effect!.clips!(node, point));

  /** A scene that is printed from off screen cannot wait for the GPU to find what a cut has left of a part. */
  private alight(perch: Perch, middle: number[]): number[] {
    const point = perch.locate(this.carrier!, middle);
    if (this.scene.visible || this.isKept(point)) return point;
    // The vertices of these are not where their node puts them.
    const rigid = this.anchor!.items.filter(({ part }) => !part.skinned && !part.copies);
    const kept = nearestPlace(rigid, middle, this.isKept);
    if (kept) perch.prepareHop()(kept);
    return kept ?? point;
  }

  /** Whether it is a leader's, and means a part as a whole. The GPU cannot say where a ghost is seen. */
  private isFree(): boolean {
    const { anchor } = this;
    const { leader, anchorPoint, position } = this.values;
    if (!leader || anchorPoint || position.some(Boolean) || !anchor || anchor.isBare) return false;
    return anchor.items.some(takesPointer);
  }

  private findShift(point: number[]): number[] | undefined {
    const { anchor, scene } = this;
    // The middle of a part has no normal, so a hook that inflates the part leaves it where it is.
    const sample =
      anchor && this.values.anchorPoint
        ? sampleAt((this.vertex ??= nearestVertex(anchor.items, point)), point)
        : { item: this.carrier!, point, normal: [0, 0, 0], uv: [0.5, 0.5] };
    this.probe = Object.assign(this.probe ?? {}, { sample });
    proberOf(scene).ask(this.probe);
    return this.probe.shift;
  }
}
