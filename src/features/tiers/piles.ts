// Finds which things cover which, by the cells of a coarse grid that their boxes touch in the picture.
import { clamp, isEmpty, middle, reachAlong, type Sorted } from '../../core/index.ts';

/** Cells along a side of the grid. */
const FINEST = 128;
const COARSEST = 4;
/** The grid is as fine as it can be with all the things touching about this many cells together. */
const MOST_CELLS = 100_000;

/** Rises with the angle from the line of sight, from −1 to 1, even for what lies beside the eye or behind it. */
const bearing = (aside: number, depth: number) => aside / (Math.abs(aside) + Math.max(depth, 0)) || 0;

/** For each thing, where it starts and ends along an axis of the picture, from 0 to 1 over all of them. */
function spansAlong(sorted: Sorted[], view: number[], [x, y, z]: number[], isPerspective: boolean): Float64Array {
  const spans = new Float64Array(sorted.length * 2);
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < sorted.length; at++) {
    const { box } = sorted[at];
    if (isEmpty(box)) continue;
    const dx = middle(box, 0) - view[3];
    const dy = middle(box, 1) - view[4];
    const dz = middle(box, 2) - view[5];
    const reach = reachAlong(box, x, y, z);
    let low = dx * x + dy * y + dz * z - reach;
    let high = low + 2 * reach;
    if (isPerspective) {
      const depth = dx * view[0] + dy * view[1] + dz * view[2];
      const thickness = reachAlong(box, view[0], view[1], view[2]);
      low = bearing(low, depth + Math.sign(low) * thickness);
      high = bearing(high, depth - Math.sign(high) * thickness);
    }
    least = Math.min(least, (spans[at * 2] = low));
    most = Math.max(most, (spans[at * 2 + 1] = high));
  }
  for (let at = 0; at < spans.length; at++) spans[at] = clamp((spans[at] - least) / (most - least) || 0, 0, 1);
  return spans;
}

/**
 * For things sorted from back to front: how many lie before each in its deepest pile, and how many behind it. `view` is
 * the line of sight and the eye.
 */
export function findPiles(sorted: Sorted[], view: number[], isPerspective: boolean): [Int32Array, Int32Array] {
  const [x, y, z] = view;
  const level = Math.hypot(x, z);
  const right = level ? [-z / level, 0, x / level] : [1, 0, 0];
  const up = [-right[2] * y, right[2] * x - right[0] * z, right[0] * y];
  const [across, down] = [right, up].map((axis) => spansAlong(sorted, view, axis, isPerspective));
  let area = 0;
  for (let at = 0; at < across.length; at += 2) area += (across[at + 1] - across[at]) * (down[at + 1] - down[at]);
  const side = clamp(Math.floor(Math.sqrt(MOST_CELLS / area)), COARSEST, FINEST);

  const pile = (first: number, step: number) => {
    const grid = new Int32Array((side + 1) ** 2);
    const heights = new Int32Array(sorted.length);
    for (let at = first; at >= 0 && at < sorted.length; at += step) {
      const left = Math.floor(across[at * 2] * side);
      const width = Math.floor(across[at * 2 + 1] * side) - left;
      const start = Math.floor(down[at * 2] * side) * (side + 1) + left;
      const end = Math.floor(down[at * 2 + 1] * side) * (side + 1) + left;
      let height = 0;
      for (let row = start; row <= end; row += side + 1) {
        for (let cell = row; cell <= row + width; cell++) if (grid[cell] > height) height = grid[cell];
      }
      for (let row = start; row <= end; row += side + 1) {
        for (let cell = row; cell <= row + width; cell++) grid[cell] = height + 1;
      }
      heights[at] = height;
    }
    return heights;
  };
  return [pile(sorted.length - 1, -1), pile(0, 1)];
}
