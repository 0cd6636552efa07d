import type { Geometry } from '../model/model.ts';
import { eachSide, faceNormal, farCorner, nextCorner, type Surface, weld } from './adjacency.ts';
import { inBatches, type Steps } from '../util/steps.ts';
import { bridgeCracks } from './cracks.ts';
import { smoothnessTest } from './smoothness.ts';

/** The edges of a geometry at which its surface bends or ends. */
export interface Edges {
  surface: Surface;
  /**
   * Two numbers for each: the corner that it starts at, and the far corner of the triangle on its other side. That is
   * `NONE` at a border, and where a crack parts the two triangles, a bridge, counted down from below `NONE`.
   */
  sides: Int32Array;
  /** For each bridge, x, y and z of a point that stands in for the far corner. */
  bridges: number[];
  /** For each edge, 1 if the normals say that the surface is round there, so that it is no crease at any angle. */
  smooth: Uint8Array;
}

export const NONE = -1;
const UNSEEN = -2;
const CROWDED = -3;

/** Triangles that bend by less than this many radians lie in one plane. */
const FLAT = 2e-4;
/** A triangle has no normal to speak of if its height is below these shares of the mesh's size and of its own length. */
const SLIVER = 2e-5;
const THIN = 0.01;

const one = new Float64Array(3);
const other = new Float64Array(3);

function hasNormal(surface: Surface, first: number): boolean {
  const { places, points, size } = surface;
  let longest = 0;
  for (let corner = first; corner < first + 3; corner++) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      squared += (points[places[corner] * 3 + axis] - points[places[nextCorner(corner)] * 3 + axis]) ** 2;
    }
    longest = Math.max(longest, Math.sqrt(squared));
  }
  return faceNormal(one, surface, first) / longest > Math.min(size * SLIVER, longest * THIN);
}

function isFlat(surface: Surface, corner: number, far: number): boolean {
  const lengths = faceNormal(one, surface, corner) * faceNormal(other, surface, far);
  // Triangles that run along their edge in the same direction are wound in opposite ways.
  const sign = surface.places[nextCorner(far)] === surface.places[corner] ? -1 : 1;
  return (sign * (one[0] * other[0] + one[1] * other[1] + one[2] * other[2])) / lengths > 1 - (FLAT * FLAT) / 2;
}

/** A surface that `bends` as it is drawn may fold at any edge, so none is left out. */
export function* findEdges(geometry: Geometry, bends: boolean): Steps<Edges> {
  const surface = yield* weld([geometry]);
  const { places } = surface;
  const sides = new Int32Array(places.length * 2).fill(UNSEEN);
  const count = yield* eachSide(
    surface,
    (first) => hasNormal(surface, first),
    (edge, corner) => {
      const [first, second] = [sides[edge * 2], sides[edge * 2 + 1]];
      const far = places[farCorner(corner)];
      // Some files have each triangle twice, for its two sides.
      if (first === UNSEEN) sides[edge * 2] = corner;
      else if (far === places[farCorner(first)] || (second >= 0 && far === places[second])) return;
      else sides[edge * 2 + 1] = second === UNSEEN ? farCorner(corner) : CROWDED;
    },
  );

  let kept = 0;
  const smooth = new Uint8Array(count);
  const isSmooth = smoothnessTest(surface, geometry.vertices.normal);
  const borders: number[] = [];
  yield* inBatches(count, (from, to) => {
    for (let edge = from; edge < to; edge++) {
      const [corner, far] = [sides[edge * 2], sides[edge * 2 + 1]];
      if (far >= 0 && !bends && isFlat(surface, corner, far)) continue;
      if (far === UNSEEN) borders.push(kept);
      smooth[kept] = +(far >= 0 && isSmooth(corner, nextCorner(far)));
      sides[kept * 2] = corner;
      sides[kept++ * 2 + 1] = Math.max(far, NONE);
    }
  });

  const bridges: number[] = [];
  const corners = borders.map((edge) => sides[edge * 2]);
  yield* bridgeCracks(surface, corners, (border, mate, point) => {
    smooth[borders[border]] = +isSmooth(corners[border], mate);
    sides[borders[border] * 2 + 1] = NONE - bridges.push(point[0], point[1], point[2]) / 3;
  });
  return { surface, sides: sides.subarray(0, kept * 2), bridges, smooth };
}
