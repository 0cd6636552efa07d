import { clamp, type Pair, type Rect } from '../../core/index.ts';

// Where leader labels stand: in a column on each side of the model, or in a row above and one below. All lengths
// are CSS pixels. `across` is the axis that points from the model to the labels: 0 for columns and 1 for rows.

export type Axis = 0 | 1;

export interface Callout {
  /** What it points at, and how large it is. */
  point: Pair;
  size: Pair;
  /** −1 before the model and 1 after it; 0 until it has been given a side. */
  side: number;
  /** Which of its side's lanes it is in, from the model outward; −1 if there is no room for it. */
  lane: number;
  /** The middle of its edge that faces the model. */
  joint: Pair;
  /** Where along its lane it would like to stand, and how far that is from level with its point. */
  aim: number;
  dodge: number;
  /** Whether its point is in the picture. */
  isInView: boolean;
}

/** Between neighbours, and between the model and the first lane. */
export const SPACING = 5;
export const STANDOFF = 16;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const span = (rect: Rect, axis: number) => rect[axis + 2] - rect[axis];
const lengthOf = (lane: Callout[], along: number) => sum(lane.map(({ size }) => size[along] + SPACING)) - SPACING;
const thicknessOf = (lane: Callout[], across: Axis) => Math.max(0, ...lane.map(({ size }) => size[across]));

/** Deals one side's labels, in their order, into as few lanes as hold them. */
export function lanesOf(callouts: Callout[], along: number, room: number): Callout[][] {
  for (let count = clamp(Math.ceil(lengthOf(callouts, along) / room), 1, callouts.length); ; count++) {
    const lanes = Array.from({ length: count }, (_, lane) => callouts.filter((_, at) => at % count === lane));
    if (count >= callouts.length || lanes.every((lane) => lengthOf(lane, along) <= room)) return lanes;
  }
}

const depthOf = (lanes: Callout[][], across: Axis) => sum(lanes.map((lane) => thicknessOf(lane, across) + SPACING));

/** How deep a margin these labels need on each side, if the larger half of them share one. */
export function marginFor(callouts: Callout[], across: Axis, room: Rect): number {
  const half = callouts.toSorted((a, b) => b.size[across] - a.size[across]).slice(0, Math.ceil(callouts.length / 2));
  return depthOf(lanesOf(half, 1 - across, span(room, 1 - across)), across) - SPACING + STANDOFF;
}

/** What is left of the room when the labels stand at its very edges. */
export function roomWithin(callouts: Callout[], across: Axis, room: Rect): Rect {
  const inner: Rect = [...room];
  for (const side of [-1, 1]) {
    const members = callouts.filter((callout) => callout.side === side);
    const depth = depthOf(lanesOf(members, 1 - across, span(room, 1 - across)), across);
    inner[across + side + 1] -= side * Math.min(depth, span(room, across) / 2);
  }
  return inner;
}

export const fitInOneRow = (callouts: Callout[], room: Rect): boolean => lengthOf(callouts, 0) <= span(room, 0);

/**
 * Puts a lane's labels, in their order, as near to their aims as they can all be (isotonic regression,
 * by pooling neighbours that collide). The result moves smoothly as the aims do.
 */
function spread(lane: Callout[], along: number, low: number, high: number): void {
  const pools: { count: number; start: number }[] = [];
  const offsets: number[] = [];
  let length = 0;
  for (const { aim, size } of lane) {
    const offset = length + size[along] / 2;
    const pool = { count: 1, start: aim - offset };
    for (let last; (last = pools.at(-1)) && last.start > pool.start; pools.pop()) {
      pool.start = (pool.start * pool.count + last.start * last.count) / (pool.count + last.count);
      pool.count += last.count;
    }
    pools.push(pool);
    offsets.push(offset);
    length += size[along] + SPACING;
  }
  let at = 0;
  for (const { count, start } of pools) {
    const kept = clamp(start, low, high - length + SPACING);
    for (const end = at + count; at < end; at++) lane[at].joint[along] = kept + offsets[at];
  }
}

/** Sets each label's `lane` and `joint`, keeping its side and order. They cover the model only if they must. */
export function arrange(callouts: Callout[], across: Axis, model: Rect, room: Rect): void {
  const along = 1 - across;
  const middle = (room[across] + room[across + 2]) / 2;
  for (const side of [-1, 1]) {
    const members = callouts.filter((callout) => callout.side === side);
    const lanes = lanesOf(members, along, span(room, along));
    // Distances outward from the middle of the room.
    const outermost = span(room, across) / 2 + SPACING;
    while (lanes.length > 1 && depthOf(lanes, across) + SPACING / 2 > outermost) {
      for (const callout of lanes.pop()!) callout.lane = -1;
    }
    const clear = side * (model[across + side + 1] - middle) + STANDOFF;
    let edge = Math.max(Math.min(clear, outermost - depthOf(lanes, across)), SPACING / 2);
    lanes.forEach((lane, index) => {
      spread(lane, along, room[along], room[along + 2]);
      for (const callout of lane) {
        callout.joint[across] = middle + side * edge;
        callout.lane = index;
      }
      edge += thicknessOf(lane, across) + SPACING;
    });
  }
}
