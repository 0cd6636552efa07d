import {
  asList,
  compact,
  type Geometry,
  inBatches,
  length,
  nextCorner,
  type Steps,
  unitOf,
  vertexCountOf,
} from '../../core/index.ts';

// How much of a surface is missing. A smooth field is integrated around every triangle. Edges that lie on one
// another cancel, whether they share vertices, only places, or meet in a T, so what is left is the integral around
// the holes, which grows with their area. It takes no welding, and the sums of a mesh's primitives add up.

/** Radians across the mesh along x, y and z, and a phase. A hole can hide from one wave, but not from all. */
const WAVES = [
  [2.7, 1.1, -0.9, 0.4],
  [-1.3, 4.3, 1.9, 1.7],
  [2.3, -2.9, 5.9, 2.9],
  [-6.1, -4.7, -3.7, 5.3],
];

export interface Survey {
  area: number;
  /** What it encloses together with the origin. It is negative for a solid that is inside out. */
  volume: number;
  /** The three parts of each wave's integral. */
  integrals: Float64Array;
  /** The corners of its largest triangle, as vertices of the geometry. */
  largest: number[];
}

function measure(survey: Survey, geometry: Geometry, indices: ArrayLike<number>) {
  const { array } = geometry.vertices.position;
  const unit = unitOf(geometry.vertices.position);
  let most = 0;
  return (from: number, to: number) => {
    for (let at = from * 3; at < to * 3; at += 3) {
      const a = indices[at] * 3;
      const b = indices[at + 1] * 3;
      const c = indices[at + 2] * 3;
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        const across =
          (array[b + u] - array[a + u]) * (array[c + v] - array[a + v]) -
          (array[b + v] - array[a + v]) * (array[c + u] - array[a + u]);
        squared += across * across;
        survey.volume += (across * array[a + axis] * unit * unit * unit) / 6;
      }
      survey.area += (Math.sqrt(squared) * unit * unit) / 2;
      if (squared <= most) continue;
      most = squared;
      survey.largest = [a / 3, b / 3, c / 3];
    }
  };
}

function* integrate(integrals: Float64Array, { vertices: { position }, indices }: Geometry, size: number): Steps {
  const { array } = position;
  const unit = unitOf(position);
  // For each vertex: its angle in the wave, and the sine and cosine of that.
  const angles = new Float64Array(array.length);
  for (const [wave, [x, y, z, phase]] of WAVES.entries()) {
    yield* inBatches(array.length / 3, (from, to) => {
      for (let at = from * 3; at < to * 3; at += 3) {
        angles[at] = ((x * array[at] + y * array[at + 1] + z * array[at + 2]) * unit) / size + phase;
        angles[at + 1] = Math.sin(angles[at]);
        angles[at + 2] = Math.cos(angles[at]);
      }
    });
    const scale = (unit * size) / length(x, y, z);
    yield* inBatches(indices!.length, (from, to) => {
      for (let corner = from; corner < to; corner++) {
        const a = indices![corner] * 3;
        const b = indices![nextCorner(corner)] * 3;
        const turn = angles[b] - angles[a];
        const mean =
          Math.abs(turn) > 1e-5 ? (angles[a + 2] - angles[b + 2]) / turn : (angles[a + 1] + angles[b + 1]) / 2;
        for (let axis = 0; axis < 3; axis++)
          integrals[wave * 3 + axis] += (array[b + axis] - array[a + axis]) * mean * scale;
      }
    });
  }
}

/** Surveys that are to be added up must be given the same `size`: that of the whole mesh. */
export function* survey(geometry: Geometry, size: number): Steps<Survey> {
  const found = { area: 0, volume: 0, integrals: new Float64Array(WAVES.length * 3), largest: [0, 0, 0] };
  const list = asList(geometry);
  const corners = list.indices!.length;
  yield* inBatches(corners / 3, measure(found, geometry, list.indices!));
  yield* integrate(found.integrals, corners < vertexCountOf(list) ? compact(list) : list, size);
  return found;
}

export const total = (surveys: Survey[], read: (survey: Survey) => number): number =>
  surveys.reduce((sum, each) => sum + read(each), 0);

/** About what share of these surfaces together is missing. A face that is wound the wrong way counts as missing. */
export function gapIn(surveys: Survey[]): number {
  const sums = surveys[0].integrals.map((_, at) => total(surveys, ({ integrals }) => integrals[at]));
  return Math.hypot(...sums) / total(surveys, ({ area }) => area);
}
