import { cached } from '../util/cached.ts';
import { type Box, emptyBox, middle } from '../math/box.ts';
import type { Geometry, NumberArray, VertexData } from './model.ts';

// How far a geometry's vertices reach, measured once however many nodes use it.

export interface Extent {
  box: Box;
  /** From the middle of the box. */
  radius: number;
  /** How far from there backdrops reach, which are drawn but not framed. */
  overhang?: number;
}

/** What one step of a normalised integer is worth. */
export const unitOf = ({ array, normalized }: VertexData): number =>
  normalized
    ? 1 / (2 ** (array.BYTES_PER_ELEMENT * 8 - +(array instanceof Int8Array || array instanceof Int16Array)) - 1)
    : 1;

/** The vertices to look at, unless it is simply all. A primitive may use only a few of a shared array. */
const listedVertices = ({ vertices: { position }, indices }: Geometry) =>
  indices && indices.length < position.array.length * (2 / 3) ? indices : undefined;

/** Calls `visit` with the index of each vertex that is drawn. */
export function eachVertex(geometry: Geometry, visit: (vertex: number) => void): void {
  const listed = listedVertices(geometry);
  const count = listed?.length ?? geometry.vertices.position.array.length / 3;
  for (let at = 0; at < count; at++) visit(listed ? listed[at] : at);
}

export function measure(geometry: Geometry, position: VertexData): Extent {
  const { array } = position;
  const unit = unitOf(position);
  const listed = listedVertices(geometry);
  const count = listed?.length ?? array.length / 3;
  // These loops stand between a large model and its first frame, so they call nothing.
  let [left, bottom, back, right, top, front] = emptyBox();
  for (let at = 0; at < count; at++) {
    const from = (listed ? listed[at] : at) * 3;
    const x = array[from];
    const y = array[from + 1];
    const z = array[from + 2];
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
    if (z < back) back = z;
    if (z > front) front = z;
  }
  const box = Float64Array.of(left, bottom, back, right, top, front);
  return { box: box.map((bound) => bound * unit), radius: radiusAbout(box, array, count, listed) * unit };
}

/** Not a finite number if any vertex is not. */
function radiusAbout(box: Box, array: NumberArray, count: number, listed?: ArrayLike<number>): number {
  const [x, y, z] = [middle(box, 0), middle(box, 1), middle(box, 2)];
  let farthest = 0;
  for (let at = 0; at < count; at++) {
    const from = (listed ? listed[at] : at) * 3;
    farthest = Math.max(farthest, (array[from] - x) ** 2 + (array[from + 1] - y) ** 2 + (array[from + 2] - z) ** 2);
  }
  return Math.sqrt(farthest);
}

const extents = new WeakMap<Geometry, Extent>();

export const extentOf = (geometry: Geometry): Extent =>
  cached(extents, geometry, () => measure(geometry, geometry.vertices.position));

/** For a geometry that was measured on another thread. */
export const rememberExtent = (geometry: Geometry, extent: Extent): void => void extents.set(geometry, extent);
