import { vec3 } from 'gl-matrix';
import { RADIANS } from '../math/numbers.ts';
import type { VertexData } from '../model/model.ts';
import { faceNormal, nextCorner, type Surface } from './adjacency.ts';

/**
 * Normals that lean further than this from their face were averaged across a real corner. Those of a six-sided cylinder
 * lean by 30°, and those of a cube by 45° or more.
 */
const MOST_LEAN = 33 * RADIANS;
/** Across a crease, normals turn as far as the faces do. Across a cone's facets they turn half as far, for its tip's. */
const MOST_TURN = 0.6;

const [faces, normals] = [0, 1].map(() => [new Float64Array(3), new Float64Array(3)]);

/** Gives a test of whether two triangles, each by the corner at which their common edge starts, are shaded as one. */
export function smoothnessTest(surface: Surface, given?: VertexData): (one: number, other: number) => boolean {
  if (!given) return () => false;

  /** Reads the face's normal, and the mean of the given ones along the edge. Returns whether they are near. */
  const read = (side: number, corner: number) => {
    const [face, normal] = [faces[side], normals[side]];
    const [start, end] = [surface.vertices[corner] * 3, surface.vertices[nextCorner(corner)] * 3];
    for (let axis = 0; axis < 3; axis++) normal[axis] = given.array[start + axis] + given.array[end + axis];
    faceNormal(face, surface, corner);
    // The triangle may be wound against its normals.
    if (vec3.dot(face, normal) < 0) vec3.negate(face, face);
    return vec3.angle(face, normal) < MOST_LEAN;
  };
  return (one, other) =>
    read(0, one) && read(1, other) && vec3.angle(normals[0], normals[1]) < MOST_TURN * vec3.angle(faces[0], faces[1]);
}
