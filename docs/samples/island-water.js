// The river, its fall and the sea. The river's v grows downstream, so a picture that scrolls to its bottom flows with it.
import { BufferAttribute, Color, Vector3 } from 'three';
import { CLIFF, CRATER, halfWidth, locate, shore, waterLevel } from './island-land.js';
import { paint, sheet } from './island-mesh.js';
import { range } from './parts.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** How far the water runs for one repeat of its picture. */
const TILE = 1.3;

/** A ribbon through stations of `[along, y]`. Its picture starts at `v`, and is drawn out by `stretch`. */
function ribbon(stations, v, stretch = 1) {
  const rows = stations.map(([along, y]) => [-1.1, 0, 1.1].map((side) => locate(side * halfWidth(along), along, y)));
  const uvs = rows.flatMap((row, index) => {
    v += row[1].distanceTo(rows[Math.max(index - 1, 0)][1]) / TILE / stretch;
    return row.flatMap((point) => [0.5 + (point.x - row[1].x) / TILE, v]);
  });
  const geometry = sheet(rows).setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
  geometry.computeVertexNormals();
  return [geometry, v];
}

const reach = (from, to, steps) =>
  range(steps + 1, (step) => from + ((to - from) * step) / steps).map((along) => [along, waterLevel(along)]);

const [top, bottom] = [waterLevel(CLIFF), waterLevel(CLIFF + 0.2) - 0.02];
const leap = range(11, (step) => [CLIFF + 0.026 * step, top + (bottom - top) * (step / 10) ** 2.4]);
const [upper, lip] = ribbon(reach(CRATER - 0.36, CLIFF, 36), 0);
const [fall, foot] = ribbon(leap, lip, 2.4);
const [lower] = ribbon(reach(CLIFF + 0.12, 3.04, 24), foot);
export const river = mergeGeometries([upper, lower]);
export const waterfall = fall;

/** Rings that follow the shore, as `[distance out, colour]`: foam, shallows, then deep water. */
// prettier-ignore
const depths = [[-0.3, '#43c3d4'], [-0.05, '#ffffff'], [0.05, '#f0fdfb'], [0.09, '#8fe6dc'], [0.45, '#43c3d4'], [1, '#2b9fd0'], [3, '#2384c4']];
const STEPS = 72;
export const sea = sheet(
  depths.map(([out]) =>
    range(STEPS + 1, (step) => {
      const angle = (2 * Math.PI * step) / STEPS;
      return new Vector3().setFromCylindricalCoords(out < 3 ? shore(angle) + out : 5.5, angle, 0);
    }),
  ),
);
paint(sea, (_, index) => new Color(depths[Math.floor(index / (STEPS + 1))][1]));
