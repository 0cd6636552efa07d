import { vec3 } from 'gl-matrix';

/** What a surface's moments tell about it, wherever it lies and however it is turned. */
export interface Surface {
  area: number;
  center: number[];
  /** The mean square of its distance from its centre. */
  spread: number;
  /** The axis about which it is alike all round, as a screw, a nut or a washer is. */
  spindle?: number[];
}

/** How far the spread across a spindle may differ by direction, as a share of it. A slot in a screw's head is within this. */
const ROUNDNESS = 0.06;
/** A ball or a cube has no one axis: its spread along any differs from the mean by less than this share. */
const LEAST_DISTINCT = 0.01;
/** Each halves the error or better, for a surface that is round. */
const ITERATIONS = 30;

const times = (rows: number[][], vector: number[]) => rows.map((row) => vec3.dot(row, vector));

/** With its mean taken off the diagonal, a round surface's covariance has the spindle as its strongest eigenvector. */
function findSpindle(covariance: number[][], spread: number): number[] | undefined {
  const rows = covariance.map((row, i) => row.map((value, j) => value - (i === j ? spread / 3 : 0)));
  let axis = rows.reduce((a, b) => (vec3.length(b) > vec3.length(a) ? b : a));
  for (let i = 0; i < ITERATIONS; i++) axis = vec3.normalize([0, 0, 0], times(rows, axis)) as number[];
  const along = vec3.dot(axis, times(rows, axis));
  const across = spread / 3 - along / 2;
  const errors = rows.flatMap((row, i) =>
    row.map((value, j) => value - along * (1.5 * axis[i] * axis[j] - (i === j ? 0.5 : 0))),
  );
  return Math.abs(along) > spread * LEAST_DISTINCT && Math.hypot(...errors) < across * ROUNDNESS ? axis : undefined;
}

export function measureSurface(positions: Float32Array, indices: Uint32Array): Surface {
  // Measured from a point of the surface, so that a small one far from the origin keeps its digits.
  const origin = positions.subarray(0, 3);
  const [a, b, c, sum, ab, ac, first] = Array.from({ length: 7 }, () => [0, 0, 0]);
  const second = [0, 1, 2].map(() => [0, 0, 0]);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      a[i] = positions[indices[at] * 3 + i] - origin[i];
      b[i] = positions[indices[at + 1] * 3 + i] - origin[i];
      c[i] = positions[indices[at + 2] * 3 + i] - origin[i];
      sum[i] = a[i] + b[i] + c[i];
    }
    const own = vec3.length(vec3.cross(ab, vec3.subtract(ab, b, a), vec3.subtract(ac, c, a))) / 2;
    area += own;
    // The exact moments of a triangle, so that they don't depend on how a face was cut up.
    for (let i = 0; i < 3; i++) {
      first[i] += (own * sum[i]) / 3;
      for (let j = 0; j < 3; j++)
        second[i][j] += (own * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + sum[i] * sum[j])) / 12;
    }
  }
  const mean = first.map((value) => value / area || 0);
  const covariance = second.map((row, i) => row.map((value, j) => (value / area || 0) - mean[i] * mean[j]));
  const spread = covariance[0][0] + covariance[1][1] + covariance[2][2];
  return { area, center: mean.map((value, i) => value + origin[i]), spread, spindle: findSpindle(covariance, spread) };
}
