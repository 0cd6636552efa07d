import { type Box, middle, transformed } from './box.ts';

// Points as plain arrays, for code that is not run for every part in every frame.

const AXES = [0, 1, 2];

export const transformPoint = (matrix: ArrayLike<number>, [x, y, z]: number[]): number[] =>
  AXES.map((axis) => transformed(matrix, axis, x, y, z));

/** As `transformPoint`, without the translation. */
export const transformVector = (matrix: ArrayLike<number>, [x, y, z]: number[]): number[] =>
  AXES.map((axis) => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z);

export const middleOf = (box: Box): number[] => AXES.map((axis) => middle(box, axis));

export const crossProduct = (a: number[], b: number[]): number[] =>
  AXES.map((axis) => a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]);
