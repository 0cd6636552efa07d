import { vec2 } from 'gl-matrix';
import type { Pair } from '../../core/index.ts';

// The SVG paths of a dimension. Lengths are CSS pixels.

/** How far a witness line runs past its arrow, and how far it stops short of the part. */
const OVERSHOOT = 5;
export const GAP = 3;
/** The length of an arrowhead. */
export const ARROW = 9;

export const step = (from: Pair, way: Pair, length: number): Pair => [
  from[0] + way[0] * length,
  from[1] + way[1] * length,
];
export const heading = (from: Pair, to: Pair) => vec2.normalize([0, 0], [to[0] - from[0], to[1] - from[1]]) as Pair;
export const halfway = (a: Pair, b: Pair) => vec2.lerp([0, 0], a, b, 0.5) as Pair;

/** The paths for text `at` a place, arrows that point at `ends`, and witness lines that come from `roots`. */
export function trace(at: Pair, size: Pair, ends: Pair[], roots: Pair[][]): { line: string; tips: string } {
  const spell = (point: Pair) => `${(point[0] - at[0]).toFixed(1)} ${(point[1] - at[1]).toFixed(1)}`;
  const drawn = vec2.distance(ends[0], ends[1]);
  const middle = halfway(ends[0], ends[1]);
  // Arrows that have no room point inward from outside.
  const isTight = drawn < 3 * ARROW;
  let [line, tips] = ['', ''];
  ends.forEach((tip, end) => {
    const [root, bend] = roots[end];
    const outward = heading(bend, tip);
    const inward = heading(tip, middle);
    const wing: Pair = [-inward[1], inward[0]];
    const base = step(tip, inward, isTight ? -ARROW : ARROW);
    // The line stops at the text's edge, since it is painted over the text's background.
    const toEdge = Math.min(size[0] / Math.abs(inward[0]), size[1] / Math.abs(inward[1]), drawn) / 2;
    const inner = step(middle, inward, vec2.distance(at, middle) < depthOf(size, inward) ? -toEdge : 0);
    const start = vec2.distance(root, bend) > GAP ? `${spell(root)}L${spell(bend)}` : spell(step(bend, outward, GAP));
    line += `M${start}L${spell(step(tip, outward, OVERSHOOT))}`;
    line += `M${spell(isTight ? step(tip, inward, -2 * ARROW) : base)}L${spell(inner)}`;
    tips += `M${spell(tip)}L${spell(step(base, wing, ARROW / 3))}L${spell(step(base, wing, -ARROW / 3))}z`;
  });
  return { line, tips };
}

/** How far text of this size reaches to each side of a line through its middle. */
export const depthOf = (size: Pair, [dx, dy]: Pair) => (Math.abs(dy) * size[0] + Math.abs(dx) * size[1]) / 2;
