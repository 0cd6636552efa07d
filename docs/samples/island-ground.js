// The island's ground as triangles, sorted into regions.
import { MathUtils, Triangle, Vector3 } from 'three';
import { CLIFF, CRATER, fromSummit, ground, halfWidth, inland, noise } from './island-land.js';
import { cells, cut } from './island-mesh.js';
import { range } from './parts.js';

const { abs } = Math;
const random = MathUtils.seededRandom;
random(7);

// A grid whose middle columns follow the water's edge, and whose rows crowd at the cliff.
const alongs = [
  ...range(36, (row) => CLIFF - 0.125 * (35 - row)),
  CLIFF + 0.06,
  ...range(22, (row) => CLIFF + 0.12 + 0.125 * row),
];
export const rows = alongs.map((along) =>
  range(57, (index) => {
    const column = abs(index - 28);
    const width = halfWidth(along);
    const loose = column > 3 && abs(along - CLIFF - 0.06) > 0.1 ? 0.07 : 0;
    const out =
      column < 3 ? [0, 0.7, 1.15][column] * width : MathUtils.lerp(1.15 * width, 3.7, ((column - 2) / 26) ** 1.08);
    const across = Math.sign(index - 28) * out + loose * (random() - 0.5);
    const point = ground(across, along + loose * (random() - 0.5));
    if (column > 2 && along === CLIFF + 0.06)
      point.add(new Vector3(0, 0.2 * (random() - 0.5) * point.y, 0.1 * (random() - 0.4)));
    return Object.assign(point, { isBank: column < 3 && along > CRATER, fromRiver: out - width });
  }),
);

/** Both are negative inside. */
const scree = (point) => fromSummit(point) - 1.2 - 0.45 * noise(point.x, point.z, 2.4);
const sand = (point) => inland(point) - 0.34 - 0.2 * noise(point.x, point.z, 2) + 2 * Math.max(point.y - 0.14, 0);

function regionOf(corners) {
  const triangle = new Triangle(...corners);
  const middle = triangle.getMidpoint(new Vector3());
  const isInside = (field) => field(corners[0]) + field(corners[1]) + field(corners[2]) < 0;
  if (isInside(scree)) return 'Volcano';
  if (isInside(sand)) return 'Beach';
  const isEdge = inland(middle) < 0.62 || fromSummit(middle) > 1.9;
  if (isEdge && triangle.getNormal(new Vector3()).y < 0.65) return 'Cliffs';
  return corners.every((corner) => corner.isBank) ? 'Banks' : 'Meadows';
}

const isSeen = (corner) => corner.y > 0 || (corner.isBank && inland(corner) > 0);
const triangles = [scree, sand].reduce(
  cut,
  cells(rows).filter((corners) => corners.some(isSeen)),
);

/** The triangles of one kind of ground. */
export const region = (name) => triangles.filter((corners) => regionOf(corners) === name);
