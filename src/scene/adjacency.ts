import { Welder } from '../loaders/welder.ts';
import { emptyBox, includeBox, longestSide } from '../math/box.ts';
import { extentOf, unitOf } from '../model/extent.ts';
import type { Geometry } from '../model/model.ts';
import { asList } from '../model/topology.ts';
import { inBatches, type Steps } from '../util/steps.ts';

// Which triangles meet along which edges. Files repeat a vertex wherever its normal or UV jumps, so places count, not indices.

/** Vertices are in one place if they fall in one cell of a grid with this many to the longest side. */
const CELLS = 2 ** 18;
/** Keeps round numbers, which models are full of, away from the cells' walls. */
const SHIFT = 0.37;

/** The triangles of some geometries. Corners `3n` to `3n + 2` are those of a triangle. */
export interface Surface {
  /** By corner: its vertex. The vertices of each geometry are numbered on from those of the one before. */
  vertices: Int32Array;
  /** By corner: the number of its place, and by that, its x, y and z. */
  places: Int32Array;
  points: Float32Array;
  /** The longest side of its box. */
  size: number;
}

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
/** The corner across from the edge that starts at this one. */
export const farCorner = (corner: number): number => (corner % 3 ? corner - 1 : corner + 2);

export const sizeOf = (geometries: Geometry[]): number =>
  longestSide(geometries.reduce((box, geometry) => includeBox(box, extentOf(geometry).box), emptyBox()));

export function* weld(geometries: Geometry[]): Steps<Surface> {
  const lists = geometries.map(asList);
  const size = sizeOf(geometries);
  const [left, bottom, back] = extentOf(geometries[0]).box;
  const corners = lists.reduce((sum, { indices }) => sum + indices!.length, 0);
  const [vertices, places] = [new Int32Array(corners), new Int32Array(corners)];
  const points = new Float32Array(corners * 3);
  const welder = new Welder(corners / 4);
  const cell = (offset: number) => Math.floor((offset / size) * CELLS + SHIFT) | 0;
  let [corner, firstVertex] = [0, 0];
  for (const list of lists) {
    const { array } = list.vertices.position;
    const unit = unitOf(list.vertices.position);
    const indices = list.indices!;
    yield* inBatches(indices.length, (from, to) => {
      for (let at = from; at < to; at++, corner++) {
        const x = array[indices[at] * 3] * unit;
        const y = array[indices[at] * 3 + 1] * unit;
        const z = array[indices[at] * 3 + 2] * unit;
        const place = (places[corner] = welder.numberOf(cell(x - left), cell(y - bottom), cell(z - back)));
        vertices[corner] = firstVertex + indices[at];
        points[place * 3] = x;
        points[place * 3 + 1] = y;
        points[place * 3 + 2] = z;
      }
    });
    firstVertex += array.length / 3;
  }
  return { vertices, places, points: points.subarray(0, welder.triples.length), size };
}

/**
 * Calls `visit` for each side of each triangle that `counts`, with the number of its edge and the corner that it starts
 * at. Returns how many edges there are.
 */
export function* eachSide(
  { places }: Surface,
  counts: (firstCorner: number) => boolean,
  visit: (edge: number, corner: number) => void,
): Steps<number> {
  const welder = new Welder(places.length / 2);
  yield* inBatches(places.length / 3, (from, to) => {
    for (let first = from * 3; first < to * 3; first += 3) {
      if (!counts(first)) continue;
      for (let corner = first; corner < first + 3; corner++) {
        const start = places[corner];
        const end = places[nextCorner(corner)];
        if (start !== end) visit(welder.numberOf(Math.min(start, end), Math.max(start, end), 0), corner);
      }
    }
  });
  return welder.triples.count;
}

/** Writes the normal of a corner's triangle, as long as twice its area, and returns that length. */
export function faceNormal(out: Float64Array, { places, points }: Surface, corner: number): number {
  const a = places[corner] * 3;
  const b = places[nextCorner(corner)] * 3;
  const c = places[farCorner(corner)] * 3;
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    out[axis] =
      (points[b + u] - points[a + u]) * (points[c + v] - points[a + v]) -
      (points[b + v] - points[a + v]) * (points[c + u] - points[a + u]);
  }
  return Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
}
