import type { Item } from '../scene/item.ts';

/**
 * What one draw covers of a geometry. Each instance is a row of a table that gives the record of each member from
 * `firstSlot` to `lastSlot`; the vertex shader drops those that have none. A geometry that is not merged has one member.
 */
export interface DrawRange {
  rows: Item[][];
  firstSlot: number;
  lastSlot: number;
}

/** A gap of this many indices between members is worth a further draw, up to this many in all. */
const WIDE_GAP = 30_000;
const MOST_RANGES = 4;

const slotOf = ({ part }: Item) => part.slot!;

function rangeOf(rows: Item[][]): DrawRange {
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
function splitAtGaps(row: Item[], starts: Uint32Array): DrawRange[] {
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

/** The draws for a batch. Instances keep their order. */
export function rangesOf(items: Item[]): DrawRange[] {
  const { merged } = items[0].part;
  if (!merged) return [{ rows: items.map((item) => [item]), firstSlot: 0, lastSlot: 0 }];
  const byPlacement = new Map<object, Item[]>();
  for (const item of items) {
    const row = byPlacement.get(item.placement);
    if (row) row.push(item);
    else byPlacement.set(item.placement, [item]);
  }
  const rows = [...byPlacement.values()];
  return rows.length > 1 ? [rangeOf(rows)] : splitAtGaps(rows[0], merged.starts);
}
