// A node has only a translation, a rotation and a scale. A slicer that scales a turned object writes a shear as well.
import { vec3 } from 'gl-matrix';
import { isMirrored } from '../../math/box.ts';
import type { Mesh } from '../../model/model.ts';

/** The cosine between two axes, below which they count as square. Files round their numbers to about six digits. */
const TOLERANCE = 1e-4;

export function isSheared(matrix: number[]): boolean {
  const axes = [0, 4, 8].map((start) => matrix.slice(start, start + 3));
  return axes.some((axis, at) => {
    const next = axes[(at + 1) % 3];
    return Math.abs(vec3.dot(axis, next)) > TOLERANCE * vec3.length(axis) * vec3.length(next);
  });
}

/** A copy of a mesh without normals, with the matrix applied to it but for its translation. */
export function shear({ name, primitives }: Mesh, matrix: number[]): Mesh {
  const sheared = primitives.map(({ geometry, material }) => {
    const array = geometry.vertices.position.array.map((_, at, points) => {
      const axis = at % 3;
      const start = at - axis;
      return matrix[axis] * points[start] + matrix[4 + axis] * points[start + 1] + matrix[8 + axis] * points[start + 2];
    });
    // Reversing all the corners turns every triangle round.
    const indices = isMirrored(matrix) ? geometry.indices!.slice().reverse() : geometry.indices;
    return {
      geometry: { ...geometry, vertices: { ...geometry.vertices, position: { array, size: 3 } }, indices },
      material,
    };
  });
  return { name, primitives: sheared };
}
