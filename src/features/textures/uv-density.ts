// How densely a geometry's UVs lie on its surface.
import {
  ANISOTROPY,
  asList,
  BackgroundTask,
  cached,
  type Geometry,
  inBatches,
  type Steps,
  TRIANGLES,
  unitOf,
  type VertexData,
} from '../../core/index.ts';

/** The share of the surface that may be coarser than the answer. Few models are without some stretched slivers. */
const OUTLIERS = 0.005;
/** Densities are counted in a histogram, with this many bins to an octave. Its middle stands for 1. */
const [BINS, BINS_TO_AN_OCTAVE] = [512, 8];

/** The most that a linear map stretches anything, from its squared norm and its determinant. */
const mostStretch = (squaredNorm: number, determinant: number) =>
  Math.sqrt((squaredNorm + Math.sqrt(Math.max(squaredNorm ** 2 - 4 * determinant ** 2, 0))) / 2);

/** The least, likewise. */
export const leastStretch = (squaredNorm: number, determinant: number): number =>
  Math.abs(determinant) / mostStretch(squaredNorm, determinant) || 0;

/** Every triangle counts, since two large ones among a million may be a product's label. */
function* measure(geometry: Geometry, uvs: VertexData): Steps<number> {
  if (geometry.mode < TRIANGLES) return 0;
  const { position } = geometry.vertices;
  const indices = asList(geometry).indices!;
  const [points, coordinates] = [position.array, uvs.array];
  const areas = new Float64Array(BINS);
  yield* inBatches(indices.length / 3, (from, to) => {
    for (let at = from * 3; at < to * 3; at += 3) {
      const a = indices[at];
      const b = indices[at + 1];
      const c = indices[at + 2];
      // The dot products of the two edges from a, in space.
      let bb = 0;
      let bc = 0;
      let cc = 0;
      for (let axis = 0; axis < 3; axis++) {
        const toB = points[b * 3 + axis] - points[a * 3 + axis];
        const toC = points[c * 3 + axis] - points[a * 3 + axis];
        bb += toB * toB;
        bc += toB * toC;
        cc += toC * toC;
      }
      const area = Math.sqrt(bb * cc - bc * bc);
      if (!area) continue;
      const ub = coordinates[b * 2] - coordinates[a * 2];
      const vb = coordinates[b * 2 + 1] - coordinates[a * 2 + 1];
      const uc = coordinates[c * 2] - coordinates[a * 2];
      const vc = coordinates[c * 2 + 1] - coordinates[a * 2 + 1];
      const norm = (cc * (ub * ub + vb * vb) - 2 * bc * (ub * uc + vb * vc) + bb * (uc * uc + vc * vc)) / area ** 2;
      const determinant = (ub * vc - vb * uc) / area;
      const density = Math.max(leastStretch(norm, determinant), mostStretch(norm, determinant) / ANISOTROPY);
      const bin = Math.floor(Math.log2(density) * BINS_TO_AN_OCTAVE) + BINS / 2;
      // A face that has one UV all over, as with a palette, falls in the first.
      areas[Math.min(bin > 0 ? bin : 0, BINS - 1)] += area;
    }
  });
  let left = areas.reduce((sum, area) => sum + area) * OUTLIERS;
  const bin = areas.findIndex((area) => (left -= area) < 0);
  return bin < 0 ? Infinity : (2 ** ((bin - BINS / 2) / BINS_TO_AN_OCTAVE) * unitOf(uvs)) / unitOf(position);
}

const known = new WeakMap<Geometry, Map<VertexData, BackgroundTask<number>>>();

/**
 * The UV distance that sets the mipmap level, for each unit of length on the surface, where that is least. A slant
 * only adds to it. Lines and points have 0.
 */
export const uvDensityOf = (geometry: Geometry, uvs: VertexData): BackgroundTask<number> =>
  cached(
    cached(known, geometry, () => new Map()),
    uvs,
    () => new BackgroundTask(measure(geometry, uvs)),
  );
