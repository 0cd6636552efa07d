// The engine's fixed parts, in centimetres.
import { CatmullRomCurve3, Vector3 } from 'three';
import { BORES, CAM_HEIGHT, VALVES, crosswise } from './engine-works.js';
import { range } from './parts.js';
import { arc, circle, disc, hose, plate, turned } from './solids.js';

/** Completes an outline from its right half, which is given from the bottom up. */
const mirrored = (half) => [...half, ...half.map(([x, y]) => [-x, y]).reverse()];

/** A level plate as long as the housing. */
// prettier-ignore
const level = (depth, holes, thickness) =>
  plate(mirrored([[18.98, -depth], [18.98, depth]]), holes, thickness, 0.2).rotateX(-Math.PI / 2);

const lengthwise = (outline) => crosswise(plate(outline, [], 37.96, 0.2));
const endPlate = (half, holes) => crosswise(plate(mirrored(half), holes, 1.6, 0.25));

export const deck = level(
  8.2,
  BORES.map((x) => circle(x, 0, 4.05, 16)),
  1.5,
);
export const head = level(
  6,
  VALVES.map((x) => circle(x, 0, 0.42, 9)),
  3,
);

// prettier-ignore
export const crankcase = lengthwise([
  ...arc(0, 0, 7.4, 180, 360, 12), [7.4, 6.48], [6.2, 6.48], ...arc(0, 0, 6.2, 360, 180, 8), [-6.2, 6.48], [-7.4, 6.48],
]);

// prettier-ignore
export const camCover = lengthwise([
  [5.2, 22.22], ...arc(1.7, 27.5, 3.5, 0, 90, 4), ...arc(-1.7, 27.5, 3.5, 90, 180, 4), [-5.2, 22.22],
  [-4.2, 22.22], ...arc(0, 26, 4.2, 180, 0, 6), [4.2, 22.22],
]);

// prettier-ignore
const foot = [[5.5, -9.6], [7, -11.5], [12, -11.5], [12, -9.8], [9.6, -9.4], [8.6, -7.4], [8.4, -4]];
const roof = arc(1.7, 27.5, 4.1, 0, 90, 4);
const bearing = (y) => circle(0, y, 1.47, 12);
export const timingPlate = endPlate(
  [...foot, [8.4, 8.2], [6.2, 12], [6.2, 22], ...roof],
  range(4, (index) => bearing((index * CAM_HEIGHT) / 3)),
);
export const bearingPlate = endPlate([...foot, [8.4, 8.2]], [bearing(0)]);
export const camPlate = endPlate([[6.2, 19], [6.2, 22], ...roof], []);

// prettier-ignore
const fins = range(4, (index) => 10.2 + 2.2 * index).flatMap((y) => [[4.5, y - 1.1], [5.9, y]]);
// prettier-ignore
export const cylinder = turned([[4, 8.02], [4.5, 8.02], ...fins, [4.5, 17.9], [4.5, 19.18], [4, 19.18]], 0.3, 24);

// prettier-ignore
export const intake = turned([[0.8, 0], [1.2, 0], [1.2, 2], [1.5, 3.2], [2.3, 4.1], [2, 4.3], [1.15, 3.4], [0.8, 2]], 0.12, 16);

// prettier-ignore
export const fillerCap = turned([[0, 0], [1.1, 0], [1.1, 0.7], [1.8, 0.7], [1.8, 1.7], [0, 1.7]], 0.2, 16);

// prettier-ignore
const downpipe = [[0, 0, -1.2], [0, -0.2, -3], [0, -2.2, -5.1], [0, -6, -5.5], [0, -10.4, -5.5]];
export const exhaust = hose(new CatmullRomCurve3(downpipe.map((point) => new Vector3(...point))), 1.2, 8, 10);
// prettier-ignore
export const hatch = turned([[0, 0], [2.3, 0], [2.3, 0.5], [0.9, 0.8], [0.9, 1.3], [0, 1.3]], 0.12, 20);
export const silencer = disc(2.7, 33, 0.8, 16);
