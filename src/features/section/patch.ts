import { eachSide, faceNormal, type Geometry, inBatches, nextCorner, type Steps, weld } from '../../core/index.ts';

// A line of sight crosses a surface an even number of times if an even number of its triangles meet at every edge,
// however they are wound. A fan over each rim of odd edges makes that true of any surface.

export interface Patch {
  /** Nine numbers for each triangle. */
  triangles: Float32Array;
  area: number;
}

const all = () => true;
const normal = new Float64Array(3);

export function* patchHoles(geometries: Geometry[]): Steps<Patch> {
  const surface = yield* weld(geometries);
  const { places, points } = surface;
  // By edge: one more than a corner that it starts at, while it has had an odd number of triangles.
  const odd = new Int32Array(places.length);
  const edges = yield* eachSide(surface, all, (edge, corner) => (odd[edge] = odd[edge] ? 0 : corner + 1));
  const rims = odd.subarray(0, edges).filter(Boolean);

  // Each rim's places are led to one of them, which is the tip of its fan.
  const leads = new Int32Array(points.length / 3).fill(-1);
  const tipOf = (place: number) => {
    let tip = place;
    while (leads[tip] >= 0) tip = leads[tip];
    while (place !== tip) [leads[place], place] = [tip, leads[place]];
    return tip;
  };
  yield* inBatches(rims.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const [one, other] = [tipOf(places[rims[at] - 1]), tipOf(places[nextCorner(rims[at] - 1)])];
      if (one !== other) leads[one] = other;
    }
  });

  const fan = { ...surface, places: new Int32Array(3) };
  const triangles = new Float32Array(rims.length * 9);
  let [count, area] = [0, 0];
  yield* inBatches(rims.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const corner = rims[at] - 1;
      fan.places.set([places[corner], places[nextCorner(corner)], tipOf(places[corner])]);
      const doubled = faceNormal(normal, fan, 0);
      if (!doubled) continue;
      area += doubled / 2;
      for (const place of fan.places) triangles.set(points.subarray(place * 3, place * 3 + 3), count++ * 3);
    }
  });
  return { triangles: triangles.subarray(0, count * 3), area };
}
