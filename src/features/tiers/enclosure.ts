import { mat4, vec3 } from 'gl-matrix';
import { identity, side } from '../../math/box.ts';
import { clamp } from '../../math/numbers.ts';
import { extentOf, unitOf } from '../../model/extent.ts';
import type { Geometry } from '../../model/model.ts';
import { asList } from '../../model/topology.ts';
import { memoizeWeakly } from '../../util/cached.ts';

/** Cells along each side of a depth map: enough to tell a housing from a bracket or a ring. */
const CELLS = 16;
/** Of a denser mesh, every few triangles still put many in each cell. */
const MOST_TRIANGLES = 20_000;

/** The two axes across each one. */
const across = (axis: number) => [(axis + 1) % 3, (axis + 2) % 3];

function cellOf(geometry: Geometry, axis: number, value: number): number {
  const { box } = extentOf(geometry);
  return clamp(Math.floor(((value - box[axis]) / side(box, axis)) * CELLS) || 0, 0, CELLS - 1);
}

/** Along each axis, for each cell: the lowest and the highest that the surface reaches there. */
const depthMapsOf = memoizeWeakly((geometry: Geometry) => {
  const maps = [0, 1, 2].map(() => [Infinity, -Infinity].map((none) => new Float32Array(CELLS ** 2).fill(none)));
  const { array } = geometry.vertices.position;
  const unit = unitOf(geometry.vertices.position);
  const indices = asList(geometry).indices!;
  for (let first = 0; first < indices.length; first += 3 * Math.ceil(indices.length / 3 / MOST_TRIANGLES)) {
    const corners = [0, 1, 2].map((axis) => [0, 1, 2].map((at) => array[indices[first + at] * 3 + axis] * unit));
    const ranges = corners.map((values) => [Math.min(...values), Math.max(...values)]);
    const cells = ranges.map((range, axis) => range.map((value) => cellOf(geometry, axis, value)));
    maps.forEach(([lows, highs], axis) => {
      const [columns, rows] = across(axis).map((other) => cells[other]);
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

const inverse = identity();

/** Whether a surface, where `matrix` puts it, lies on all six sides of each point. */
export function encloses(geometry: Geometry, matrix: mat4, points: vec3[]): boolean {
  const { box } = extentOf(geometry);
  if (!mat4.invert(inverse, matrix)) return false;
  return points.every((point) => {
    const local = vec3.transformMat4([], point, inverse);
    if ([0, 1, 2].some((axis) => local[axis] < box[axis] || local[axis] > box[axis + 3])) return false;
    return depthMapsOf(geometry).every(([lows, highs], axis) => {
      const [column, row] = across(axis).map((other) => cellOf(geometry, other, local[other]));
      return lows[row * CELLS + column] < local[axis] && local[axis] < highs[row * CELLS + column];
    });
  });
}
