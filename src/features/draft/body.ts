import { mat4, vec3 } from 'gl-matrix';
import {
  asList,
  type Box,
  emptyBox,
  identity,
  includeRange,
  type Layout,
  type Part,
  transformed,
  unitOf,
} from '../../core/index.ts';
import { measureSurface, type Surface } from './surface.ts';

/** The triangles of one node's mesh. Drafting is in the world's axes, scaled so that the model's diagonal is 1. */
export interface Body extends Surface {
  node: number;
  positions: Float32Array;
  indices: Uint32Array;
  box: Box;
  /** The directions of its node's own axes. */
  axes: number[][];
}

export const axesOf = (matrix: ArrayLike<number>): number[][] =>
  [0, 4, 8].map((at) => vec3.normalize([0, 0, 0], [matrix[at], matrix[at + 1], matrix[at + 2]]) as number[]);

/** `parts` are one node's, and have faces. `fromModel` leads to the axes of drafting. */
export function createBody({ rest }: Layout, parts: Part[], fromModel: mat4): Body {
  const pieces = parts.flatMap((part) => {
    const placed = mat4.multiply(identity(), fromModel, rest.matrices[part.matrix]);
    const { vertices, indices } = asList(part.geometry);
    return Array.from({ length: (part.copies?.length ?? 16) / 16 }, (_, copy) => {
      const own = part.copies?.subarray(copy * 16, copy * 16 + 16);
      return {
        position: vertices.position,
        corners: indices!,
        matrix: own ? mat4.multiply(identity(), placed, own) : placed,
      };
    });
  });
  const points: number[] = [];
  const indices: number[] = [];
  const box = emptyBox();
  for (const { position, corners, matrix } of pieces) {
    const { array } = position;
    const unit = unitOf(position);
    // Primitives often take a few vertices each from one large array.
    const places = new Map<number, number>();
    for (const corner of corners) {
      if (!places.has(corner)) {
        places.set(corner, points.length / 3);
        for (let axis = 0; axis < 3; axis++) {
          const value = transformed(
            matrix,
            axis,
            array[corner * 3] * unit,
            array[corner * 3 + 1] * unit,
            array[corner * 3 + 2] * unit,
          );
          includeRange(box, axis, value, value);
          points.push(value);
        }
      }
      indices.push(places.get(corner)!);
    }
  }
  const shape = { positions: new Float32Array(points), indices: new Uint32Array(indices) };
  return {
    ...shape,
    ...measureSurface(shape.positions, shape.indices),
    node: parts[0].node,
    box,
    axes: axesOf(pieces[0].matrix),
  };
}
