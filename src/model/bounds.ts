import { mat4 } from 'gl-matrix';
import {
  type Box,
  clearBox,
  distanceBetween,
  emptyBox,
  halfDiagonal,
  identity,
  includeRange,
  includeTransformed,
  largestScale,
  type Matrix,
} from '../math/box.ts';
import { eachVertex, extentOf, jointBoxesOf, offsetBoxOf, unitOf } from './extent.ts';
import type { Part } from './part.ts';
import type { Pose } from './pose.ts';

const placed = identity();
const placedCopy = identity();
const widened = emptyBox();

/** Whether each axis comes from a single one, so that a box stays a box. */
function keepsBoxes(m: Matrix): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [Math.abs(m[axis]), Math.abs(m[4 + axis]), Math.abs(m[8 + axis])];
    if (x + y + z > Math.max(x, y, z) * 1.00001) return false;
  }
  return true;
}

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

/** Includes a posed part as `outer` places it. Unless `exact`, the box may be loose but is quick to find. */
export function includePart(box: Box, part: Part, pose: Pose, outer: Matrix, exact: boolean): void {
  const { geometry, copies } = part;
  const morphed = !!geometry.targets?.length;
  const include = (local: Box, matrix: Matrix, radius?: number) =>
    morphed
      ? includeTransformed(box, widenByMorphs(local, part, pose), matrix)
      : includeTransformed(box, local, matrix, radius);

  mat4.multiply(placed, outer, pose.matrices[part.matrix]);
  if (exact && !copies && (part.skinned || morphed || !keepsBoxes(placed))) {
    includeVertices(box, part, pose, outer);
  } else if (part.skinned) {
    jointBoxesOf(geometry).forEach((local, joint) =>
      include(local, mat4.multiply(placed, outer, pose.matrices[part.matrix + joint]) as Matrix),
    );
  } else {
    const { box: local, radius } = extentOf(geometry);
    if (!copies) include(local, placed, radius);
    for (let at = 0; copies && at < copies.length; at += 16) {
      include(local, mat4.multiply(placedCopy, placed, copies.subarray(at, at + 16)) as Matrix, radius);
    }
  }
}

/** A radius about the middle of `box` that holds every part at rest. */
export function sphereAround(box: Box, parts: Part[], rest: Pose): number {
  let radius = 0;
  for (const part of parts) {
    let reach = distanceBetween(box, part.box) + halfDiagonal(part.box);
    if (!part.skinned && !part.copies && !part.geometry.targets?.length) {
      const own = extentOf(part.geometry);
      const matrix = rest.matrices[part.matrix];
      includeTransformed(clearBox(widened), own.box, matrix);
      reach = Math.min(reach, distanceBetween(box, widened) + own.radius * largestScale(matrix));
    }
    radius = Math.max(radius, reach);
  }
  return Math.min(radius, halfDiagonal(box));
}
