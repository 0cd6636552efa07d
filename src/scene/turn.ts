import { mat4, vec3 } from 'gl-matrix';
import { compose } from '../math/affine.ts';
import { identity } from '../math/box.ts';
import type { PartStyle, Turn } from './part-style.ts';

export function createTurn(spin: number[], pivot: number[]): Turn {
  const matrix = identity();
  const angle = vec3.length(spin);
  const rotation = [...spin.map((part) => (part * Math.sin(angle / 2)) / (angle || 1)), Math.cos(angle / 2)];
  compose(matrix, 0, Float64Array.of(...pivot, ...rotation, 1, 1, 1), 0);
  mat4.translate(matrix, matrix, vec3.negate([0, 0, 0], pivot));
  return { spin, pivot, matrix };
}

/** How far a style moves its part along an axis, besides turning it. */
export const shiftOf = ({ motion, turn }: PartStyle, axis: number): number =>
  motion[12 + axis] - (turn?.matrix[12 + axis] ?? 0);

/** Takes the place of the style's own turn, and keeps its shift. */
export function setTurn(style: PartStyle, turn: Turn): void {
  for (let at = 0; at < 15; at++) style.motion[at] = turn.matrix[at] + (at < 12 ? 0 : shiftOf(style, at - 12));
  style.turn = turn;
  style.isMoved = true;
}
