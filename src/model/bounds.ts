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
  transformed,
} from '../math/box.ts';
import type { FilePose } from './file-pose.ts';
import { eachVertex, extentOf, unitOf } from './extent.ts';
import type { Part } from './part.ts';
import type { Pose } from './pose.ts';

const placed = identity();
const rigid = emptyBox();

/** Whether each axis comes from a single one, so that a box stays a box. */
function keepsBoxes(m: Matrix): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [Math.abs(m[axis]), Math.abs(m[4 + axis]), Math.abs(m[8 + axis])];
    if (x + y + z > Math.max(x, y, z) * 1.00001) return false;
  }
  return true;
}

/** Whether one matrix places all of a part's vertices. */
export const isRigid = ({ skinned, copies, geometry }: Part): boolean =>
  !skinned && !copies && !geometry.targets?.length;

/** Includes a posed part as `outer` places it. Unless `exact`, the box may be loose but is quick to find. */
export function includePart(box: Box, part: Part, pose: Pose, outer: Matrix, exact: boolean): void {
  // A placeholder has a plain pose, but no vertices either.
  if (!isRigid(part)) return (pose as Partial<FilePose>).includeDeformed?.(box, part, outer, exact);
  const { geometry } = part;
  mat4.multiply(placed, outer, pose.matrices[part.matrix]);
  if (!exact || keepsBoxes(placed)) {
    const extent = extentOf(geometry);
    return void includeTransformed(box, extent.box, placed, extent.radius);
  }
  const { array } = geometry.vertices.position;
  const unit = unitOf(geometry.vertices.position);
  eachVertex(geometry, (vertex) => {
    const at = vertex * 3;
    for (let axis = 0; axis < 3; axis++) {
      const value = transformed(placed, axis, array[at] * unit, array[at + 1] * unit, array[at + 2] * unit);
      includeRange(box, axis, value, value);
    }
  });
}

/** A radius about the middle of `box` that holds every part at rest. */
export function sphereAround(box: Box, parts: Part[], rest: Pose): number {
  let radius = 0;
  for (const part of parts) {
    let reach = distanceBetween(box, part.box) + halfDiagonal(part.box);
    if (isRigid(part)) {
      const own = extentOf(part.geometry);
      const matrix = rest.matrices[part.matrix];
      includeTransformed(clearBox(rigid), own.box, matrix);
      reach = Math.min(reach, distanceBetween(box, rigid) + own.radius * largestScale(matrix));
    }
    radius = Math.max(radius, reach);
  }
  return Math.min(radius, halfDiagonal(box));
}
