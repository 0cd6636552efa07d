import type { mat4, vec3 } from 'gl-matrix';
import {
  asList,
  type Box,
  clamp,
  extentOf,
  type Geometry,
  memoizeWeakly,
  side,
  transformed,
  unitOf,
} from '../../core/index.ts';

/** Cells along each side of a depth map: enough to tell a housing from a bracket or a ring. */
const CELLS = 16;
/** Of a denser mesh, every few triangles still put many in each cell. */
const MOST_TRIANGLES = 20_000;

const cellOf = (box: Box, axis: number, value: number) =>
  clamp(Math.floor(((value - box[axis]) / side(box, axis)) * CELLS) || 0, 0, CELLS - 1);

/** Along each axis, for each cell: the lowest and the highest that the surface reaches there. */
const depthMapsOf = memoizeWeakly((geometry: Geometry) => {
  const maps = [0, 1, 2].map(() => [Infinity, -Infinity].map((none) => new Float32Array(CELLS ** 2).fill(none)));
  const { array } = geometry.vertices.position;
  const { box } = extentOf(geometry);
  const unit = unitOf(geometry.vertices.position);
  const indices = asList(geometry).indices!;
  for (let first = 0; first < indices.length; first += 3 * Math.ceil(indices.length / 3 / MOST_TRIANGLES)) {
    const corners = [0, 1, 2].map((axis) => [0, 1, 2].map((at) => array[indices[first + at] * 3 + axis] * unit));
    const ranges = corners.map((values) => [Math.min(...values), Math.max(...values)]);
    const cells = ranges.map((range, axis) => range.map((value) => cellOf(box, axis, value)));
    maps.forEach(([lows, highs], axis) => {
      const [columns, rows] = [cells[(axis + 1) % 3], cells[(axis + 2) % 3]];
      for (let row = rows[0]; row <= rows[1]; row++) {
        for (let at = row * CELLS + columns[0]; at <= row * CELLS + columns[1]; at++) {
          lows[at] = Math.min(lows[at], ranges[axis][0]);
          highs[at] = Math.max(highs[at], ranges[axis][1]);
        }
      }
    });
  }
  return maps;
});

const local = new Float64Array(3);

/** Whether a surface lies on all six sides of a point of the world. `inverse` leads from there to its own axes. */
export function encloses(geometry: Geometry, inverse: mat4, [x, y, z]: vec3): boolean {
  const { box } = extentOf(geometry);
  for (let axis = 0; axis < 3; axis++) {
    local[axis] = transformed(inverse, axis, x, y, z);
    if (local[axis] < box[axis] || local[axis] > box[axis + 3]) return false;
  }
  return depthMapsOf(geometry).every(([lows, highs], axis) => {
    const cell =
      cellOf(box, (axis + 2) % 3, local[(axis + 2) % 3]) * CELLS + cellOf(box, (axis + 1) % 3, local[(axis + 1) % 3]);
    return lows[cell] < local[axis] && local[axis] < highs[cell];
  });
}
