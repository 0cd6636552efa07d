import { mat4 } from 'gl-matrix';
import {
  asList,
  extentOf,
  identity,
  type Item,
  longestSide,
  transformPoint,
  unitOf,
  vertexMatrix,
} from '../../core/index.ts';

/** Within this share of a part's size, a point is on its surface: `anchor-point` is typed to three or four figures. */
const ON_SURFACE = 0.002;
/** Keeps rays off the edges that lie at round coordinates, where they would count two triangles or none. */
const NUDGES = [1.1e-6, 1.7e-6, 2.3e-6];

/** Adds an item's triangles to the winding numbers along six rays. Returns false if the point lies on one of them. */
function countCrossings(item: Item, point: number[], windings: number[]): boolean {
  const { geometry } = item.part;
  const { mode, vertices, indices } = asList(geometry);
  const toVertices = mat4.invert(identity(), vertexMatrix(item));
  if (mode !== 4 || !toVertices) return true;
  const { array } = vertices.position;
  const unit = unitOf(vertices.position);
  const size = longestSide(extentOf(geometry).box) / unit;
  const origin = transformPoint(toVertices, point).map((value, axis) => value / unit + size * NUDGES[axis]);
  const offset = (corner: number, axis: number) => array[indices![corner] * 3 + axis] - origin[axis];
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const area = (from: number, to: number) => offset(from, u) * offset(to, v) - offset(from, v) * offset(to, u);
    for (let first = 0; first < indices!.length; first += 3) {
      // Barycentric weights of the ray in the triangle, which it hits if all have one sign.
      const a = area(first + 1, first + 2);
      const b = area(first + 2, first);
      if (a * b <= 0) continue;
      const c = area(first, first + 1);
      if (a * c <= 0) continue;
      const distance =
        (a * offset(first, axis) + b * offset(first + 1, axis) + c * offset(first + 2, axis)) / (a + b + c);
      if (Math.abs(distance) < size * ON_SURFACE) return false;
      windings[axis * 2 + (distance > 0 ? 1 : 0)] += Math.sign(a);
    }
  }
  return true;
}

/** Whether a point of the world lies in the solid that these items enclose, and not merely on its surface. */
export function isInside(items: Item[], point: number[]): boolean {
  const windings = [0, 0, 0, 0, 0, 0];
  return items.every((item) => countCrossings(item, point, windings)) && windings.every(Boolean);
}
