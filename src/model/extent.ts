import { cached } from '../cached.ts';
import { emptyBox, includeRange, middle } from './box.ts';
import type { Box, Geometry, VertexData } from './model.ts';

// How far a geometry's vertices reach, measured once however many nodes use it.

export interface Extent {
  box: Box;
  /** From the middle of the box. */
  radius: number;
}

/** What one step of a normalised integer is worth. */
export const unitOf = ({ array, normalized }: VertexData): number =>
  normalized
    ? 1 / (2 ** (array.BYTES_PER_ELEMENT * 8 - +(array instanceof Int8Array || array instanceof Int16Array)) - 1)
    : 1;

/** Calls `visit` with the index of each vertex that is drawn. A primitive may use only a few of a shared array. */
export function eachVertex({ vertices: { position }, indices }: Geometry, visit: (vertex: number) => void): void {
  const count = position.array.length / 3;
  if (indices && indices.length < count * 2) for (let at = 0; at < indices.length; at++) visit(indices[at]);
  else for (let vertex = 0; vertex < count; vertex++) visit(vertex);
}

function measure(geometry: Geometry, position: VertexData): Extent {
  const { array } = position;
  const unit = unitOf(position);
  const box = emptyBox();
  eachVertex(geometry, (vertex) => {
    for (let axis = 0; axis < 3; axis++) includeRange(box, axis, array[vertex * 3 + axis], array[vertex * 3 + axis]);
  });
  const [x, y, z] = [middle(box, 0), middle(box, 1), middle(box, 2)];
  const farthest = new Float64Array(1);
  eachVertex(geometry, (vertex) => {
    const squared = (array[vertex * 3] - x) ** 2 + (array[vertex * 3 + 1] - y) ** 2 + (array[vertex * 3 + 2] - z) ** 2;
    if (squared > farthest[0]) farthest[0] = squared;
  });
  return { box: box.map((bound) => bound * unit), radius: Math.sqrt(farthest[0]) * unit };
}

const extents = new WeakMap<object, Extent>();
const jointBoxes = new WeakMap<Geometry, Box[]>();

export const extentOf = (geometry: Geometry): Extent =>
  cached(extents, geometry, () => measure(geometry, geometry.vertices.position));

/** The box of a morph target's offsets. */
export const offsetBoxOf = (geometry: Geometry, array: Float32Array): Box =>
  cached(extents, array, () => measure(geometry, { array, size: 3 })).box;

/** For each joint, the box of the vertices that it moves. The list has gaps. */
export const jointBoxesOf = (geometry: Geometry): Box[] =>
  cached(jointBoxes, geometry, () => {
    const { position, joints, weights } = geometry.vertices;
    const unit = unitOf(position);
    const boxes: Box[] = [];
    eachVertex(geometry, (vertex) => {
      for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
        if (!weights!.array[at]) continue;
        const box = (boxes[joints!.array[at]] ??= emptyBox());
        for (let axis = 0; axis < 3; axis++) {
          const value = position.array[vertex * 3 + axis] * unit;
          includeRange(box, axis, value, value);
        }
      }
    });
    return boxes;
  });
