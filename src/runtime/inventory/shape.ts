import { mat4, vec3 } from 'gl-matrix';
import { identity } from '../../math/box.ts';
import { eachVertex, unitOf } from '../../model/extent.ts';
import type { Geometry } from '../../model/model.ts';
import type { Item } from '../../scene/item.ts';
import { memoizeWeakly } from '../../util/cached.ts';

// Measures that no move or turn changes. Many files store a repeated part anew for each use, already in its place.

/** How many vertices, spread through the list of them, stand for a geometry's proportions. */
const SAMPLES = 7;

const surveyOf = memoizeWeakly((geometry: Geometry) => {
  const { position } = geometry.vertices;
  const { array } = position;
  const unit = unitOf(position);
  const used: number[] = [];
  eachVertex(geometry, (vertex) => void used.push(vertex * 3));
  // From the first vertex, so that a part far from the origin keeps its precision.
  const coordinate = (at: number, axis: number) => (array[at + axis] - array[used[0] + axis]) * unit;
  const variances = [0, 1, 2].map((axis) => {
    let [sum, squares] = [0, 0];
    for (const at of used) {
      const value = coordinate(at, axis);
      sum += value;
      squares += value * value;
    }
    return squares / used.length - (sum / used.length) ** 2;
  });
  const samples = Array.from({ length: SAMPLES }, (_, sample) => {
    const at = used[Math.floor(((sample + 0.7) / SAMPLES) * used.length)];
    return [0, 1, 2].map((axis) => coordinate(at, axis));
  });
  return { count: used.length, variances, samples };
});

export const vertexCount = ({ part }: Item): number => surveyOf(part.geometry).count;

export interface Shape {
  /** The root mean square distance of its vertices from their middle, in the world. */
  size: number;
  /** Lengths and signed volumes among a few vertices, as shares of `size`. The signs tell left from right. */
  proportions: number[];
}

const placed = identity();
const normal = [0, 0, 0];

export function shapeOf({ part, placement }: Item): Shape {
  const { variances, samples } = surveyOf(part.geometry);
  mat4.multiply(placed, placement.matrix, placement.layout.rest.matrices[part.matrix]);
  const scale = [0, 4, 8].map((axis) => vec3.length(placed.subarray(axis)));
  const size = Math.sqrt(variances.reduce((sum, variance, axis) => sum + variance * scale[axis] ** 2, 0));
  const points = samples.map((point) => point.map((value, axis) => (value * scale[axis]) / size || 0));
  const volumes = points.slice(2).map((point, at) => vec3.dot(point, vec3.cross(normal, points[at], points[at + 1])));
  return { size, proportions: [...points.map((point) => vec3.length(point)), ...volumes] };
}
