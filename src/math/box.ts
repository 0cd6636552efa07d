/** Lowest x, y, z, then highest x, y, z. */
export type Box = Float64Array;

/** A column-major 4 × 4 matrix. */
export type Matrix = Float64Array;

export function identity(): Matrix {
  const matrix = new Float64Array(16);
  matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
  return matrix;
}

/** Of an affine matrix: by how much it multiplies volumes. */
export const determinant = (m: ArrayLike<number>): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);

export const isMirrored = (m: ArrayLike<number>): boolean => determinant(m) < 0;

export const length = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);

export const largestScale = (m: ArrayLike<number>): number =>
  Math.max(length(m[0], m[1], m[2]), length(m[4], m[5], m[6]), length(m[8], m[9], m[10]));

/** One coordinate of a transformed point. */
export const transformed = (m: ArrayLike<number>, axis: number, x: number, y: number, z: number): number =>
  m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];

export const clearBox = (box: Box): Box => box.fill(Infinity, 0, 3).fill(-Infinity, 3, 6);
export const emptyBox = (): Box => clearBox(new Float64Array(6));
export const isEmpty = (box: Box): boolean => !(box[0] <= box[3]);
export const middle = (box: Box, axis: number): number => (box[axis] + box[axis + 3]) / 2;
export const side = (box: Box, axis: number): number => box[axis + 3] - box[axis];
export const longestSide = (box: Box): number => Math.max(side(box, 0), side(box, 1), side(box, 2));
export const halfDiagonal = (box: Box): number => length(side(box, 0), side(box, 1), side(box, 2)) / 2;

export const distanceBetween = (a: Box, b: Box): number =>
  length(middle(a, 0) - middle(b, 0), middle(a, 1) - middle(b, 1), middle(a, 2) - middle(b, 2));

export function includeRange(box: Box, axis: number, low: number, high: number): void {
  if (low < box[axis]) box[axis] = low;
  if (high > box[axis + 3]) box[axis + 3] = high;
}

export function includeBox(box: Box, other: Box): Box {
  for (let axis = 0; axis < 3; axis++) includeRange(box, axis, other[axis], other[axis + 3]);
  return box;
}

/** How far a box reaches from its middle along a direction. */
export const reachAlong = (box: Box, x: number, y: number, z: number): number =>
  (Math.abs(x) * side(box, 0) + Math.abs(y) * side(box, 1) + Math.abs(z) * side(box, 2)) / 2;

/** Includes `other` as `matrix` places it. `radius` bounds its content too, which keeps a turned ball's box tight. */
export function includeTransformed(box: Box, other: Box, matrix: ArrayLike<number>, radius = Infinity): Box {
  if (isEmpty(other)) return box;
  for (let axis = 0; axis < 3; axis++) {
    const x = matrix[axis];
    const y = matrix[4 + axis];
    const z = matrix[8 + axis];
    const center = transformed(matrix, axis, middle(other, 0), middle(other, 1), middle(other, 2));
    const reach = Math.min(reachAlong(other, x, y, z), radius * length(x, y, z) || Infinity);
    includeRange(box, axis, center - reach, center + reach);
  }
  return box;
}
