import { length } from '../../math/box.ts';
import { unitOf } from '../../model/extent.ts';
import { type Geometry, TRIANGLES } from '../../model/model.ts';

// How much of a surface is missing. A smooth field is integrated around every triangle. Edges that lie on one
// another cancel, whether they share vertices, only places, or meet in a T, so what is left is the integral around
// the holes, which grows with their area. It takes no welding, and the sums of a mesh's primitives add up.

const STRIP = 5;
/** Radians across the mesh along x, y and z, and a phase. A hole can hide from one wave, but not from all. */
const WAVES = [
  [2.7, 1.1, -0.9, 0.4],
  [-1.3, 4.3, 1.9, 1.7],
  [2.3, -2.9, 5.9, 2.9],
  [-6.1, -4.7, -3.7, 5.3],
];
/** As a share of the surface. The hairline cracks that CAD exports leave stay below it. */
const LARGEST_GAP = 2e-4;

/** The surface's area, then the three parts of each wave's integral. */
export type Survey = Float64Array;

/** `visit` is given where each corner starts in the positions. */
function eachTriangle({ mode, indices, vertices }: Geometry, visit: (a: number, b: number, c: number) => void): void {
  const start = (corner: number) => (indices ? indices[corner] : corner) * 3;
  const count = indices?.length ?? vertices.position.array.length / 3;
  for (let last = 2; last < count; last += mode === TRIANGLES ? 3 : 1) {
    const turned = mode === STRIP ? last % 2 : 0;
    visit(start(mode > STRIP ? 0 : last - 2 + turned), start(last - 1 - turned), start(last));
  }
}

/** Surveys that are to be added up must be given the same `size`: that of the whole mesh. */
export function survey(geometry: Geometry, size: number): Survey {
  const { array } = geometry.vertices.position;
  const scale = unitOf(geometry.vertices.position) / size;
  const sums = new Float64Array(1 + WAVES.length * 3);
  const span = (from: number, to: number, axis: number) => (array[to + axis] - array[from + axis]) * scale;
  eachTriangle(geometry, (a, b, c) => {
    const across = (one: number, other: number) =>
      span(a, b, one) * span(a, c, other) - span(a, b, other) * span(a, c, one);
    sums[0] += length(across(1, 2), across(2, 0), across(0, 1)) / 2;
  });

  // For each vertex: its angle in the wave, and the sine and cosine of that.
  const angles = new Float64Array(array.length);
  WAVES.forEach(([x, y, z, phase], wave) => {
    for (let at = 0; at < array.length; at += 3) {
      angles[at] = (x * array[at] + y * array[at + 1] + z * array[at + 2]) * scale + phase;
      angles[at + 1] = Math.sin(angles[at]);
      angles[at + 2] = Math.cos(angles[at]);
    }
    const perRadian = 1 / length(x, y, z);
    const addEdge = (from: number, to: number) => {
      const turn = angles[to] - angles[from];
      const mean =
        Math.abs(turn) > 1e-5 ? (angles[from + 2] - angles[to + 2]) / turn : (angles[from + 1] + angles[to + 1]) / 2;
      for (let axis = 0; axis < 3; axis++) sums[1 + wave * 3 + axis] += span(from, to, axis) * mean * perRadian;
    };
    eachTriangle(geometry, (a, b, c) => {
      addEdge(a, b);
      addEdge(b, c);
      addEdge(c, a);
    });
  });
  return sums;
}

/** Whether these surfaces together leave no hole. */
export function areClosed(surveys: Survey[]): boolean {
  const [area, ...integrals] = surveys.reduce((sum, next) => sum.map((value, at) => value + next[at]));
  return Math.hypot(...integrals) < area * LARGEST_GAP;
}
