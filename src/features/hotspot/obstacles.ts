import type { Pair, Rect } from './plane.ts';

/** A straight line, from one end to the other. */
export type Segment = [Pair, Pair];

/** What leader lines should miss: the text of dimensions and of other hotspots, and the lines between arrows. */
export interface Obstacles {
  boxes: Rect[];
  lines: Segment[];
}

const turn = (a: Pair, b: Pair, c: Pair) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const straddles = ([a, b]: Segment, [c, d]: Segment) => turn(a, b, c) * turn(a, b, d) < 0;

export const cross = (one: Segment, other: Segment): boolean => straddles(one, other) && straddles(other, one);

/** A line that passes through a box crosses one of its diagonals. One that starts inside it cannot help that. */
function pierces(line: Segment, [left, top, right, bottom]: Rect): boolean {
  const [x, y] = line[0];
  if (x > left && x < right && y > top && y < bottom) return false;
  const diagonal = (from: number, to: number): Segment => [
    [left, from],
    [right, to],
  ];
  return cross(line, diagonal(top, bottom)) || cross(line, diagonal(bottom, top));
}

export const textsOn = (line: Segment, { boxes }: Obstacles): number =>
  boxes.filter((box) => pierces(line, box)).length;

export const linesOn = (line: Segment, { lines }: Obstacles): number =>
  lines.filter((each) => cross(line, each)).length;
