// The engine's moving parts, in centimetres. The crankshaft lies along x through the origin.
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { range } from './parts.js';
import { arc, circle, disc, plate, turned } from './solids.js';

const { PI, sin, cos } = Math;

export const BORES = [-12, 0, 12];
export const VALVES = BORES.flatMap((x) => [x - 1.9, x + 1.9]);
export const THROW = 3;
export const ROD = 11;
export const CAM_HEIGHT = 27;
export const CAM_RADIUS = 1.7;
export const CAM_OFFSET = 0.55;

/** How far, in radians of the crank, each cylinder is behind the first: they fire in the order 1, 3, 2. */
export const crankLag = (cylinder) => ([0, 2, 1][cylinder] * 4 * PI) / 3;
/** The same for a cam: the exhaust valve opens on the stroke before the intake valve does. */
export const camLag = (valve) => crankLag(valve >> 1) / 2 + (valve % 2 ? PI / 4 : -PI / 4);

/** Turns a plate so that its thickness lies along x. */
export const crosswise = (geometry) => geometry.rotateY(PI / 2);

/** A round bar between two places on x. It stops a hair short of each, so that neighbours never share a face. */
const bar = (from, to, radius, steps = 12, bevel = 0.08) =>
  disc(radius, to - from - 0.02, bevel, steps)
    .rotateZ(PI / 2)
    .translate((from + to) / 2, 0, 0);

const web = plate(
  [...arc(0, THROW, 2.1, 0, 180, 5), [-2.1, 0.2], ...arc(0, 0, 5.1, 196, 344, 7), [2.1, 0.2]],
  [],
  1.6,
  0.15,
);
crosswise(web);
export const crankshaft = mergeGeometries([
  ...[-26.2, ...BORES].map((x, index) => bar(x + 2.6, (BORES[index] ?? 29) - 2.6, 1.4)),
  ...BORES.flatMap((x, index) =>
    [
      web.clone().translate(-1.8, 0, 0),
      web.clone().translate(1.8, 0, 0),
      bar(-1, 1, 1.3, 9).translate(0, THROW, 0),
    ].map((piece) => piece.rotateX(-crankLag(index)).translate(x, 0, 0)),
  ),
]);

export const camshaft = mergeGeometries([bar(-23.6, -19, 1.4), bar(-19, 18.9, 0.85)]);
export const cam = crosswise(plate(circle(0, CAM_OFFSET, CAM_RADIUS), [circle(0, 0, 0.9, 10)], 1.4, 0.08));

/** It hangs from its small end, at the origin. */
export const rod = crosswise(
  plate(
    [...arc(0, 0, 1.4, -50, 230, 8), ...arc(0, -ROD, 2.2, 122, 418, 10)],
    [circle(0, 0, 0.76, 10), circle(0, -ROD, 1.4, 12)],
    1.8,
    0.18,
  ),
);

// prettier-ignore
export const piston = turned([
  [0, 2.2], [3.1, 2.2], [3.1, -2.4], [3.9, -2.4], [3.9, 1.8], [3.5, 2.2], [3.9, 2.6],
  [3.9, 3.4], [0, 3.4],
], 0.1, 20);

// prettier-ignore
export const valve = turned([
  [0, -7.28], [1.4, -7.28], [1.3, -7.03], [0.35, -6.75], [0.35, -1.1], [1.4, -1.1], [1.4, 0], [0, 0],
], 0.08, 12);

export const pin = bar(-2.95, 2.95, 0.7, 10);
export const axle = bar(-2.1, 2.3, 1.4, 12, 0.2);

const around = (count, make) => range(count, (index) => make((2 * PI * index) / count));

/** A spur gear of module 0.5 with a tooth pointing up. */
function gear(teeth, holes) {
  const pitch = teeth / 4;
  // prettier-ignore
  const tooth = [[-0.55, -0.46], [0.4, -0.16], [0.4, 0.16], [-0.55, 0.46]];
  const outline = around(teeth, (angle) =>
    tooth.map(([out, across]) => [
      (pitch + out) * cos(angle) - across * sin(angle),
      (pitch + out) * sin(angle) + across * cos(angle),
    ]),
  );
  return crosswise(plate(outline.flat(), [circle(0, 0, 1.47, 12), ...holes], 1.8, 0.06, 120));
}

export const smallGear = gear(12, []);
export const largeGear = gear(
  24,
  around(4, (angle) => circle(3.4 * cos(angle), 3.4 * sin(angle), 1.2, 10)),
);

const windows = around(5, (angle) => circle(4.7 * cos(angle), 4.7 * sin(angle), 2, 12));
export const flywheel = mergeGeometries([
  disc(10, 4.4, 0.5, 40, 7.72).rotateZ(PI / 2),
  crosswise(plate(circle(0, 0, 7.7, 40), [circle(0, 0, 1.47, 12), ...windows], 1.6, 0.15)),
]);
