// Geometry in the picture, in CSS pixels from its top left.

export type Pair = [number, number];
/** Left, top, right, bottom. */
export type Rect = [number, number, number, number];
export type Segment = [Pair, Pair];

export const rectAround = ([x, y]: Pair, [width, height]: Pair, padding = 0): Rect => [
  x - width / 2 - padding,
  y - height / 2 - padding,
  x + width / 2 + padding,
  y + height / 2 + padding,
];

export const union = (a: Rect, b: Rect): Rect =>
  a.map((edge, at) => (at < 2 ? Math.min : Math.max)(edge, b[at])) as Rect;

export const contains = ([left, top, right, bottom]: Rect, [x, y]: Pair): boolean =>
  x > left && x < right && y > top && y < bottom;

export const overlap = (a: Rect, b: Rect): boolean => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

const turn = (a: Pair, b: Pair, c: Pair) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const straddles = ([a, b]: Segment, [c, d]: Segment) => turn(a, b, c) * turn(a, b, d) < 0;

export const cross = (one: Segment, other: Segment): boolean => straddles(one, other) && straddles(other, one);

/** A line that passes through a box crosses one of its diagonals. One that starts inside it cannot help that. */
export function pierces(line: Segment, box: Rect): boolean {
  const [left, top, right, bottom] = box;
  const diagonal = (from: number, to: number): Segment => [
    [left, from],
    [right, to],
  ];
  return !contains(box, line[0]) && (cross(line, diagonal(top, bottom)) || cross(line, diagonal(bottom, top)));
}
