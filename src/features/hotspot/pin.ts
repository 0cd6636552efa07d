import { vec3 } from 'gl-matrix';
import {
  displaces,
  identity,
  type Item,
  Latest,
  type LiveScene,
  localKey,
  type SceneNode,
  transformPoint,
  type Values,
  vertexMatrix,
} from '../../core/index.ts';
import { type Anchor, carry, findAnchor, isGone, locate } from './anchor.ts';
import { FloatingDot } from './floating-dot.ts';
import { type Probe, proberOf } from './probe.ts';
import { nearestPlace, nearestVertex, sampleAt, type Vertex } from './sample.ts';
import { isInside } from './solid.ts';

const UNMOVED = identity();
/** A point this share of the content's radius from a cut face was meant to be on it. */
const ON_CUT = 0.01;

const takesPointer = ({ listedPresence }: Item) => listedPresence === 'solid' || listedPresence === 'translucent';
/** Whether its vertices are where its node puts them. */
const isRigid = ({ part }: Item) => !part.skinned && !part.copies;

/** Follows a hotspot's point through clips, moves, hooks and cuts. It serves until the scene's items are listed again. */
export class Pin {
  readonly anchor?: Anchor;
  /** What takes it along: a part of its anchor, or the one mesh of its parent. */
  readonly carrier?: Item;
  /** Where it is in the world. */
  point = [0, 0, 0];
  /** Present while it is free to sit anywhere on its anchor. */
  floating?: FloatingDot;
  /** What that dot may sit on: its anchor's items, and any others that it stands for. */
  surfaces: Item[] = [];
  /** The effects that can cut it away. */
  private readonly cuts: SceneNode[];
  private readonly isInside = new Latest<boolean>();
  private readonly isOnCap = new Latest<boolean>();
  /** The attributes with which it was found on a cut face. It stays on that as the cut closes over it, too. */
  private onCutWith?: string;
  private probe?: Probe;
  private vertex?: Vertex;

  /** What the GPU has found for the pin `before` holds until it has been asked again. */
  constructor(
    private readonly scene: LiveScene,
    private readonly parent: SceneNode | undefined,
    private readonly values: Values,
    before?: Pin,
  ) {
    const { items, placements, effects } = scene;
    const name = values.anchor || (values.anchorPoint && '*');
    this.probe = before?.probe;
    this.onCutWith = before?.onCutWith;
    if (name) {
      this.anchor = findAnchor(scene, parent, name);
      this.surfaces = this.anchor?.items ?? [];
      this.carrier = this.surfaces[0];
      if (this.carrier && this.carrier.part === before?.carrier?.part) this.floating = before.floating;
      this.floating?.invalidate();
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

  /** Whether it means a part as a whole, rather than one spot. */
  get isWholePart(): boolean {
    return !!this.anchor && !this.anchor.isBare && !this.values.anchorPoint;
  }

  /** Changes when the point moves, except by a turn of its parent: labels keep their sides as a model turns. */
  get key(): string {
    const { parent } = this;
    return `${localKey(parent?.world ?? UNMOVED, this.point)} ${parent?.values.position} ${parent?.values.scale}`;
  }

  /** Brings `point` up to date, and returns whether there is anything there to label. */
  follow(): boolean {
    const { anchor, carrier, values } = this;
    const world = this.parent?.world ?? UNMOVED;
    const position = transformPoint(world, values.position);
    let onPart = anchor ? locate(anchor, values.anchorPoint) : carry(position, carrier);
    const isThere = !isGone(anchor ?? { items: carrier ? [carrier] : [] });
    const shift = isThere && carrier?.effects.some(displaces) ? this.findShift(onPart) : [0, 0, 0];
    const onCut = isThere && !this.isWholePart ? this.followCut(onPart) : undefined;
    onPart = onCut?.point ?? onPart;
    if (shift) vec3.add(onPart, onPart, shift);
    const floats = shift && (this.isWholePart || onCut?.isOnCap === false) && this.mayFloat;
    this.floating = floats ? (this.floating ?? new FloatingDot()) : undefined;
    if (this.floating) onPart = this.locateFloating(this.floating, onPart);
    this.point = anchor ? onPart.map((value, axis) => value + position[axis] - world[12 + axis]) : onPart;
    return isThere && !!shift && this.isKept(onPart) && (onCut?.isOnCap !== false || !!this.floating);
  }

  /** Whether it is pinned to a surface of this item that faces away from the camera. */
  isOnBackOf(item: Item): boolean {
    const { anchor, point } = this;
    if (!this.values.anchorPoint || this.onCutWith || !anchor?.items.includes(item)) return false;
    const { normal } = sampleAt((this.vertex ??= nearestVertex(anchor.items, point)), point);
    const { eye, forward, perspective } = this.scene.camera;
    return vec3.dot(normal, perspective ? vec3.subtract([0, 0, 0], point, eye) : forward) > 0;
  }

  private readonly isKept = (point: number[]) => !this.cuts.some((node) => node.effect!.clips!(node, point));

  /** Only a leader's dot floats. The GPU cannot say where a ghost is seen. */
  private get mayFloat(): boolean {
    const { leader, position } = this.values;
    return leader && !position.some(Boolean) && !!this.anchor?.items.some(takesPointer);
  }

  /** A point inside a solid can only be seen on a cut face, so it goes where the face goes. */
  private followCut(point: number[]): { point: number[]; isOnCap: boolean } | undefined {
    const { scene, cuts, parent, values } = this;
    if (!cuts.length) return undefined;
    const attributes = `${values.anchor} ${values.anchorPoint ?? values.position}`;
    const cutting = cuts.find((node) => node.effect!.clips!(node, point));
    const [onFace] = (cutting ? [cutting] : cuts)
      .map((node) => node.effect!.ontoCutFace!(node, point))
      .sort((a, b) => vec3.distance(a, point) - vec3.distance(b, point));
    const isNear = vec3.distance(onFace, point) < scene.framing.content.radius * ON_CUT;
    if (!cutting && !isNear && this.onCutWith !== attributes) return (this.onCutWith = undefined);

    const solid = () => (this.anchor?.items ?? scene.items.slice(parent?.firstItem, parent?.endItem)).filter(isRigid);
    const isInSolid = (place: number[]) => isInside(solid(), place);
    if (!this.isInside.get(attributes, () => isInSolid(point))) return undefined;
    this.onCutWith = attributes;
    // In its part's own axes, so that the triangles are not gone through again when the whole model moves.
    const axes = this.carrier ? vertexMatrix(this.carrier) : (parent?.world ?? UNMOVED);
    return { point: onFace, isOnCap: this.isOnCap.get(localKey(axes, onFace), () => isInSolid(onFace)) };
  }

  /** A scene that is printed from off screen cannot wait for the GPU to find what a cut has left of a part. */
  private locateFloating(floating: FloatingDot, home: number[]): number[] {
    const point = floating.locate(this.carrier!, home);
    floating.isHomeKept = this.isKept(home);
    if (this.scene.visible || this.isKept(point)) return point;
    const kept = nearestPlace(this.anchor!.items.filter(isRigid), home, this.isKept);
    if (kept) floating.prepareMove()(kept);
    return kept ?? point;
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
