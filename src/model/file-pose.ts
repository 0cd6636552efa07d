import { mat4 } from 'gl-matrix';
import { type Box, emptyBox, identity, includeRange, includeTransformed, type Matrix } from '../math/box.ts';
import { cached, memoizeWeakly } from '../util/cached.ts';
import { eachVertex, extentOf, measure, unitOf } from './extent.ts';
import type { Geometry } from './model.ts';
import type { Part } from './part.ts';
import { Pose } from './pose.ts';

// Bounds of the parts that one matrix does not place: those that are skinned, morphed or instanced.

const placed = identity();
const placedCopy = identity();
const widened = emptyBox();
const offsetBoxes = new WeakMap<Float32Array, Box>();

/** The box of a morph target's offsets. */
const offsetBoxOf = (geometry: Geometry, array: Float32Array): Box =>
  cached(offsetBoxes, array, () => measure(geometry, { array, size: 3 }).box);

/** For each joint, the box of the vertices that it moves. The list has gaps. */
const jointBoxesOf = memoizeWeakly((geometry: Geometry): Box[] => {
  const { position, joints, weights } = geometry.vertices;
  const unit = unitOf(position);
  const boxes: Box[] = [];
  eachVertex(geometry, (vertex) => {
    for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
      if (!weights!.array[at]) continue;
      const box = (boxes[joints!.array[at]] ??= emptyBox());
      for (let axis = 0; axis < 3; axis++) {
        const value = position.array[vertex * 3 + axis] * unit;
        includeRange(box, axis, value, value);
      }
    }
  });
  return boxes;
});

function includeVertices(box: Box, part: Part, pose: Pose, outer: Matrix): void {
  const { position, joints, weights } = part.geometry.vertices;
  const unit = unitOf(position);
  const weightUnit = weights ? unitOf(weights) : 1;
  const morphs = [...pose.weightsOf(part.node)]
    .map((weight, target) => ({ weight, offsets: part.geometry.targets?.[target]?.position }))
    .filter(({ weight, offsets }) => weight && offsets);
  const matrices: Matrix[] = [];
  const matrixOf = (joint: number) =>
    (matrices[joint] ??= mat4.multiply(identity(), outer, pose.matrices[part.matrix + joint]) as Matrix);
  const influences = part.skinned ? 4 : 1;

  eachVertex(part.geometry, (vertex) => {
    let x = position.array[vertex * 3] * unit;
    let y = position.array[vertex * 3 + 1] * unit;
    let z = position.array[vertex * 3 + 2] * unit;
    for (let at = 0; at < morphs.length; at++) {
      const { weight, offsets } = morphs[at];
      x += weight * offsets![vertex * 3];
      y += weight * offsets![vertex * 3 + 1];
      z += weight * offsets![vertex * 3 + 2];
    }
    let posedX = 0;
    let posedY = 0;
    let posedZ = 0;
    for (let at = vertex * 4; at < vertex * 4 + influences; at++) {
      const weight = part.skinned ? weights!.array[at] * weightUnit : 1;
      if (!weight) continue;
      const m = matrixOf(part.skinned ? joints!.array[at] : 0);
      posedX += weight * (m[0] * x + m[4] * y + m[8] * z + m[12]);
      posedY += weight * (m[1] * x + m[5] * y + m[9] * z + m[13]);
      posedZ += weight * (m[2] * x + m[6] * y + m[10] * z + m[14]);
    }
    includeRange(box, 0, posedX, posedX);
    includeRange(box, 1, posedY, posedY);
    includeRange(box, 2, posedZ, posedZ);
  });
}

/** `box`, with room for all that the pose's morph weights add. */
function widenByMorphs(box: Box, { geometry, node }: Part, pose: Pose): Box {
  widened.set(box);
  pose.weightsOf(node).forEach((weight, target) => {
    const offsets = weight && geometry.targets?.[target]?.position;
    if (!offsets) return;
    const reach = offsetBoxOf(geometry, offsets);
    for (let at = 0; at < 6; at++) widened[at] += weight * reach[weight > 0 ? at : (at + 3) % 6];
  });
  return widened;
}

/** The pose of a model from a file. A built-in shape has no such parts, so this comes with the readers. */
export class FilePose extends Pose {
  includeDeformed(box: Box, part: Part, outer: Matrix, exact: boolean): void {
    const { geometry, copies } = part;
    if (exact && !copies) return includeVertices(box, part, this, outer);
    const include = (local: Box, matrix: Matrix, radius?: number) =>
      geometry.targets?.length
        ? includeTransformed(box, widenByMorphs(local, part, this), matrix)
        : includeTransformed(box, local, matrix, radius);
    const matrixOf = (joint: number) => mat4.multiply(placed, outer, this.matrices[part.matrix + joint]) as Matrix;
    if (part.skinned) return jointBoxesOf(geometry).forEach((local, joint) => include(local, matrixOf(joint)));

    const { box: local, radius } = extentOf(geometry);
    const matrix = matrixOf(0);
    if (!copies) return void include(local, matrix, radius);
    for (let at = 0; at < copies.length; at += 16) {
      include(local, mat4.multiply(placedCopy, matrix, copies.subarray(at, at + 16)) as Matrix, radius);
    }
  }
}
