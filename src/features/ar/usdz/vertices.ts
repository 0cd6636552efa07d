// What mesh.vert.glsl does to a vertex, done on the CPU.
import { mat3, mat4, vec3 } from 'gl-matrix';
import {
  type Box,
  emptyBox,
  identity,
  includeRange,
  isMirrored,
  type Item,
  largestScale,
  longestSide,
  type Matrix,
  middle,
  unitOf,
  type VertexData,
} from '../../../core/index.ts';

/** As a share of the scale's square. Less shear or stretch than this is rounding. */
const TOLERANCE = 1e-5;

/** Whether it only moves, turns and scales evenly. */
export function isSimilarity(matrix: Matrix): boolean {
  const square = largestScale(matrix) ** 2;
  const axes = [0, 4, 8].map((at) => matrix.subarray(at, at + 3));
  const isRight = (a: Matrix, b: Matrix) => Math.abs(vec3.dot(a, b) - (a === b ? square : 0)) < square * TOLERANCE;
  return !isMirrored(matrix) && axes.every((a) => axes.every((b) => isRight(a, b)));
}

export const isDeformed = ({ part, placement }: Item): boolean =>
  part.skinned || placement.pose.weightsOf(part.node).some(Boolean);

export function valueOf(data: VertexData, vertex: number): number[] {
  const unit = unitOf(data);
  const values: number[] = [];
  for (let at = 0; at < data.size; at++) values.push(data.array[vertex * data.size + at] * unit);
  return values;
}

/** These vertices, morphed and skinned as the item is now, and then transformed. Missing normals are zero. */
export function poseVertices({ part, placement: { pose } }: Item, vertices: ArrayLike<number>, outer: Matrix) {
  const { position, normal, joints, weights } = part.geometry.vertices;
  const morphs = [...pose.weightsOf(part.node)]
    .map((weight, at) => ({ weight, target: part.geometry.targets?.[at] }))
    .filter(({ weight }) => weight);
  const points = new Float32Array(vertices.length * 3);
  const normals = new Float32Array(vertices.length * 3);
  const matrix = outer.slice();
  const forNormals = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  const skin = identity();

  for (let at = 0; at < vertices.length; at++) {
    const vertex = vertices[at];
    const point = valueOf(position, vertex);
    const direction = normal ? valueOf(normal, vertex) : [0, 0, 0];
    for (const { weight, target } of morphs) {
      for (let axis = 0; axis < 3; axis++) {
        point[axis] += weight * (target?.position?.[vertex * 3 + axis] ?? 0);
        direction[axis] += weight * (target?.normal?.[vertex * 3 + axis] ?? 0);
      }
    }
    if (part.skinned) {
      skin.fill(0);
      valueOf(weights!, vertex).forEach((weight, slot) => {
        const joint = pose.matrices[part.matrix + joints!.array[vertex * 4 + slot]];
        if (weight) joint.forEach((value, at) => (skin[at] += value * weight));
      });
      mat3.normalFromMat4(forNormals, mat4.multiply(matrix, outer, skin));
    }
    vec3.transformMat4(point, point, matrix);
    vec3.normalize(direction, vec3.transformMat3(direction, direction, forNormals));
    for (let axis = 0; axis < 3; axis++) {
      points[at * 3 + axis] = point[axis];
      normals[at * 3 + axis] = direction[axis];
    }
  }
  return { points, normals };
}

export function boxAround(points: Float32Array): Box {
  const box = emptyBox();
  points.forEach((value, at) => includeRange(box, at % 3, value, value));
  return box;
}

/** The unit normal of the triangle whose first corner is `at`. */
export function faceNormal(points: Float32Array, at: number): vec3 {
  const [a, b, c] = [0, 1, 2].map((corner) => points.slice((at + corner) * 3, (at + corner + 1) * 3));
  const normal = vec3.cross([0, 0, 0], vec3.subtract(b, b, a), vec3.subtract(c, c, a));
  return vec3.normalize(normal, normal);
}

/** For a geometry without UVs, as surface.glsl makes them: each face's from the side of the model's box that it faces. */
export function projectUvs({ part, placement: { layout, node } }: Item, corners: ArrayLike<number>): number[][] {
  const rest = new Float32Array(corners.length * 3);
  const size = longestSide(layout.box) || 1;
  for (let at = 0; at < corners.length; at++) {
    const point = valueOf(part.geometry.vertices.position, corners[at]);
    vec3.transformMat4(point, point, layout.rest.matrices[part.matrix]);
    const [x, y, z] = point.map((value, axis) => (value - middle(layout.box, axis)) / size);
    rest.set(node.values.up === 'z' ? [x, z, -y] : [x, y, z], at * 3);
  }
  const facing = isMirrored(layout.rest.matrices[part.matrix]) ? -1 : 1;
  return Array.from(corners, (_, at) => {
    const normal = faceNormal(rest, at - (at % 3));
    const [x, y, z] = rest.subarray(at * 3, at * 3 + 3);
    // The weights settle ties at 45°.
    const sizes = [1, 1.001, 1.002].map((weight, axis) => Math.abs(normal[axis]) * weight);
    const axis = sizes.indexOf(Math.max(...sizes));
    const sign = Math.sign(normal[axis]) * facing;
    const [u, v] = axis === 0 ? [-z * sign, -y] : axis === 1 ? [x, z * sign] : [x * sign, -y];
    return [0.5 + u, 0.5 + v];
  });
}
