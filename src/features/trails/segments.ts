import { mat4, vec3 } from 'gl-matrix';
import {
  type Box,
  emptyBox,
  extentOf,
  halfDiagonal,
  identity,
  includeTransformed,
  type Item,
  middleOf,
  modelMatrix,
  side,
} from '../../core/index.ts';

/** A part that has moved by less than this share of its size has only turned. */
const STILL = 0.01;
/** Only so many of the largest parts are asked whether others ride on them, which keeps the time linear. */
const MOST_CARRIERS = 32;

const AXES = [0, 1, 2];

/** The most trails that these parts can need. GPU instances that may go their own ways have one each. */
export const countOf = ([{ part }]: Item[]): number => (part.copies?.length ?? 16) / 16;

/** Where some parts, or one instance of them, are seated and where they are now. */
function boxesOf(items: Item[], instance?: number): Box[] {
  const [seat, now] = [emptyBox(), emptyBox()];
  for (const item of items) {
    const { part, placement, style } = item;
    // A clip does not move a trail: it shows what styles have done.
    const include = (box: Box, matrix: mat4, copies?: Float32Array) => {
      if (instance === undefined) return includeTransformed(box, part.box, matrix);
      const placed = mat4.multiply(identity(), matrix, placement.layout.rest.matrices[part.matrix]);
      mat4.multiply(placed, placed, copies!.subarray(instance * 16, instance * 16 + 16));
      return includeTransformed(box, extentOf(part.geometry).box, placed);
    };
    include(seat, placement.matrix, part.copies);
    include(now, modelMatrix(item), style!.copies);
  }
  return [seat, now];
}

interface Move {
  seat: Box;
  now: Box;
  /** From where the parts are to their seat. */
  back: number[];
  pointsToSeat: boolean;
}

function movesOf(items: Item[]): Move[] {
  const shown = items.filter(({ style }) => style!.opacity > 0 && !style!.fade);
  if (!shown.length) return [];
  const scatters = shown.every(({ part, style }) => style!.copies && part.node === items[0].part.node);
  const instances = scatters ? Array.from({ length: countOf(items) }, (_, at) => at) : [undefined];
  return instances.flatMap((instance) => {
    const [seat, now] = boxesOf(shown, instance);
    const back = vec3.subtract([0, 0, 0], middleOf(seat), middleOf(now)) as number[];
    const { pointsToSeat } = items[0].style!.trail!;
    return vec3.length(back) > halfDiagonal(seat) * STILL ? { seat, now, back, pointsToSeat } : [];
  });
}

/** Whether a part goes along with a larger one that it touches, whose trail then stands for both. */
function ridesOn(move: Move, larger: Move): boolean {
  const slack = halfDiagonal(move.seat) * STILL;
  return (
    halfDiagonal(larger.seat) > halfDiagonal(move.seat) + slack &&
    vec3.distance(move.back, larger.back) < slack &&
    AXES.every(
      (axis) => move.seat[axis] < larger.seat[axis + 3] + slack && larger.seat[axis] < move.seat[axis + 3] + slack,
    )
  );
}

/** The tail and the tip of each trail, in the world. The items of each group share one. */
export function segmentsOf(groups: Item[][]): number[][] {
  const moves = groups.flatMap(movesOf);
  const largest = moves.toSorted((a, b) => halfDiagonal(b.seat) - halfDiagonal(a.seat)).slice(0, MOST_CARRIERS);
  return moves.flatMap((move) => {
    if (largest.some((larger) => ridesOn(move, larger))) return [];
    const { seat, now, back } = move;
    // It follows the side of the part that faces its seat, since the middle is out of sight.
    const toSide = Math.min(
      ...AXES.map((axis) => (back[axis] ? side(now, axis) / 2 / Math.abs(back[axis]) : Infinity)),
    );
    const ends = [seat, now].map((box) => vec3.scaleAndAdd([0, 0, 0], middleOf(box), back, toSide) as number[]);
    return move.pointsToSeat ? ends.toReversed() : ends;
  });
}
