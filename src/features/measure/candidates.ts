import { vec3 } from 'gl-matrix';
import {
  clamp,
  isRigid,
  type Item,
  type LiveScene,
  type Matrix,
  modelMatrix,
  type Pair,
  project,
  transformPoint,
  vertexMatrix,
} from '../../core/index.ts';
import type { Point } from './circle.ts';
import type { Landmarks } from './landmarks.ts';

export type SnapKind = 'center' | 'corner' | 'edge';

/** A landmark near the pointer, which may yet turn out to be hidden or cut away. */
export interface Candidate {
  item: Item;
  kind: SnapKind;
  /** In the world. */
  position: Point;
  /** Points of the surface, of which one must be seen for it to count. */
  witnesses: Point[];
  /** The lowest is the best. */
  rank: number;
}

/** How many points of a circle's rim are looked at. */
const RIM_WITNESSES = 4;

/** From the axes of an item's vertices to the world's. One that is not rigid has only its model's axes. */
export const axesOf = (item: Item): Matrix => (isRigid(item.part) ? vertexMatrix(item) : modelMatrix(item).slice());

/** The point of an edge that is seen nearest to `pointer`. */
function nearestOnEdge(scene: LiveScene, start: Point, end: Point, [x, y]: Pair): Point {
  const [a, b] = [project(scene, start), project(scene, end)];
  if (!a || !b) return a ? start : end;
  const [across, down] = [b[0] - a[0], b[1] - a[1]];
  const seen = clamp(((x - a[0]) * across + (y - a[1]) * down) / (across ** 2 + down ** 2) || 0, 0, 1);
  const { camera } = scene;
  const [near, far] = [start, end].map((point) => (camera.perspective ? camera.depthOf(...point) : 1));
  // Perspective shortens the further half.
  return vec3.lerp([0, 0, 0], start, end, (seen * near) / (seen * near + (1 - seen) * far)) as Point;
}

/** An item's landmarks within `reach` CSS pixels of the pointer. Any point ranks before every edge. */
export function candidatesOn(scene: LiveScene, item: Item, landmarks: Landmarks, pointer: Pair, reach: number) {
  const axes = axesOf(item);
  const toWorld = (point: Point) => transformPoint(axes, point) as Point;
  const found: Candidate[] = [];
  const offer = (kind: SnapKind, position: Point, rim?: Point[]) => {
    const seen = project(scene, position);
    const distance = seen ? Math.hypot(seen[0] - pointer[0], seen[1] - pointer[1]) : Infinity;
    if (distance > reach) return;
    const spread = (_: unknown, at: number) => toWorld(rim![Math.floor((at * rim!.length) / RIM_WITNESSES)]);
    const witnesses = rim ? Array.from({ length: RIM_WITNESSES }, spread) : [position];
    found.push({ item, kind, position, witnesses, rank: distance + (kind === 'edge' ? reach : 0) });
  };
  for (const { center, rim } of landmarks.circles) offer('center', toWorld(center), rim);
  for (const corner of landmarks.corners) offer('corner', toWorld(corner));
  for (const [start, end] of landmarks.edges)
    offer('edge', nearestOnEdge(scene, toWorld(start), toWorld(end), pointer));
  return found;
}
