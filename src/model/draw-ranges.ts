import { groupBy } from '../util/cached.ts';
import type { Part } from './part.ts';

/** A part, where one element puts it. */
export interface Placed {
  part: Part;
  placement: object;
}

/**
 * What one draw covers of a geometry. Each instance is a row of a table that gives the record of each member from
 * `firstSlot` to `lastSlot`; the vertex shader drops those that have none. A geometry that is not merged has one member.
 */
export interface DrawRange<T> {
  rows: T[][];
  firstSlot: number;
  lastSlot: number;
}

/** A gap of this many indices between members is worth a further draw, up to this many in all. */
const WIDE_GAP = 30_000;
const MOST_RANGES = 4;

const slotOf = ({ part }: Placed) => part.slot!;

function rangeOf<T extends Placed>(rows: T[][]): DrawRange<T> {
  let [firstSlot, lastSlot] = [Infinity, 0];
  for (const row of rows) {
    for (const item of row) {
      firstSlot = Math.min(firstSlot, slotOf(item));
      lastSlot = Math.max(lastSlot, slotOf(item));
    }
  }
  return { rows, firstSlot, lastSlot };
}

/** A few parts from all over a large model would otherwise cost the vertices of all that lie between them. */
function splitAtGaps<T extends Placed>(row: T[], starts: Uint32Array): DrawRange<T>[] {
  const gaps: [size: number, at: number][] = [];
  for (let at = 1; at < row.length; at++) {
    const size = starts[slotOf(row[at])] - starts[slotOf(row[at - 1]) + 1];
    if (size < 0) return [rangeOf([row])];
    if (size > WIDE_GAP) gaps.push([size, at]);
  }
  const widest = gaps.sort(([a], [b]) => b - a).slice(0, MOST_RANGES - 1);
  const cuts = [0, ...widest.map(([, at]) => at).sort((a, b) => a - b)];
  return cuts.map((from, at) => rangeOf([row.slice(from, cuts[at + 1])]));
}

/** The draws for a batch of merged parts. Instances keep their order. */
export function rangesOf<T extends Placed>(items: T[]): DrawRange<T>[] {
  const rows = [...groupBy(items, ({ placement }) => placement).values()];
  return rows.length > 1 ? [rangeOf(rows)] : splitAtGaps(rows[0], items[0].part.merged!.starts);
}
