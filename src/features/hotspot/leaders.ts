import { clamp } from '../../math/numbers.ts';

// Where leader labels stand: in a column on each side of the model, or in a row above and one below. All lengths
// are CSS pixels. `across` is the axis that points from the model to the labels: 0 for columns and 1 for rows.

export type Pair = [number, number];
/** Left, top, right, bottom. */
export type Rect = [number, number, number, number];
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
}

/** Between neighbours, and between the model and the first lane. */
const SPACING = 5;
export const STANDOFF = 16;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const span = (rect: Rect, axis: number) => rect[axis + 2] - rect[axis];
const lengthOf = (lane: Callout[], along: number) => sum(lane.map(({ size }) => size[along] + SPACING)) - SPACING;
const thicknessOf = (lane: Callout[], across: Axis) => Math.max(0, ...lane.map(({ size }) => size[across]));

/** Deals one side's labels, in their order, into as few lanes as hold them. */
function lanesOf(callouts: Callout[], along: number, room: number): Callout[][] {
  for (let count = clamp(Math.ceil(lengthOf(callouts, along) / room), 1, callouts.length); ; count++) {
    const lanes = Array.from({ length: count }, (_, lane) => callouts.filter((_, at) => at % count === lane));
    if (count >= callouts.length || lanes.every((lane) => lengthOf(lane, along) <= room)) return lanes;
  }
}

const depthOf = (lanes: Callout[][], across: Axis) => sum(lanes.map((lane) => thicknessOf(lane, across) + SPACING));

/** How deep a margin these labels need on each side, if the larger half of them share one. */
export function marginFor(callouts: Callout[], across: Axis, room: Rect): number {
  const half = callouts.toSorted((a, b) => b.size[across] - a.size[across]).slice(0, Math.ceil(callouts.length / 2));
  return depthOf(lanesOf(half, 1 - across, span(room, 1 - across)), across) + STANDOFF;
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

/** Columns read best, so rows are chosen only where they leave a model of this size clearly more room. */
export function chooseAxis(callouts: Callout[], room: Rect, model: Pair, largestScale: number): Axis {
  const [columns, rows] = ([0, 1] as const).map((across) => {
    const left = span(room, across) - 2 * marginFor(callouts, across, room);
    return Math.min(left / model[across], span(room, 1 - across) / model[1 - across], largestScale);
  });
  return rows > Math.max(columns * 1.15, columns) ? 1 : 0;
}

/** Sends each label to the side that its point is on, unless that side is full, and sorts them along it. */
export function chooseSides(callouts: Callout[], across: Axis, model: Rect, room: Rect): void {
  const along = 1 - across;
  const middle = (model[across] + model[across + 2]) / 2;
  callouts.sort((a, b) => a.point[across] - b.point[across]);
  const lanes = (from: number, to?: number) => lanesOf(callouts.slice(from, to), along, span(room, along)).length;
  const half = callouts.length >> 1;
  const needed = Math.max(lanes(0, half), lanes(half));
  let split = callouts.filter(({ point }) => point[across] < middle).length;
  while (split !== half && Math.max(lanes(0, split), lanes(split)) > needed) split += Math.sign(half - split);
  callouts.forEach((callout, at) => (callout.side = at < split ? -1 : 1));
  callouts.sort((a, b) => a.point[along] - b.point[along]);
}

/**
 * Puts a lane's labels, in their order, as near to level with their points as they can all be (isotonic regression,
 * by pooling neighbours that collide). The result moves smoothly as the points do.
 */
function spread(lane: Callout[], along: number, low: number, high: number): void {
  const pools: { count: number; start: number }[] = [];
  const offsets: number[] = [];
  let length = 0;
  for (const { point, size } of lane) {
    const offset = length + size[along] / 2;
    const pool = { count: 1, start: point[along] - offset };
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
    const clear = side * (model[across + side + 1] - middle) + STANDOFF;
    let edge = Math.max(Math.min(clear, outermost - depthOf(lanes, across)), SPACING / 2);
    lanes.forEach((lane, index) => {
      spread(lane, along, room[along], room[along + 2]);
      const next = edge + thicknessOf(lane, across) + SPACING;
      for (const callout of lane) {
        callout.joint[across] = middle + side * edge;
        callout.lane = index && next > outermost + 0.5 ? -1 : index;
      }
      edge = next;
    });
  }
}

const turn = (a: Pair, b: Pair, c: Pair) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const straddles = (a: Callout, b: Callout) => turn(a.point, a.joint, b.point) * turn(a.point, a.joint, b.joint) < 0;

/** Lets labels of one lane whose lines cross change places, and arranges them. */
export function untangle(callouts: Callout[], across: Axis, model: Rect, room: Rect): void {
  // Labels of unlike sizes can undo each other's changes for ever.
  for (let round = 0, changed = true; changed; round++) {
    arrange(callouts, across, model, room);
    changed = false;
    for (let i = 0; round < 12 && i < callouts.length; i++) {
      for (let j = i + 1; j < callouts.length; j++) {
        const [a, b] = [callouts[i], callouts[j]];
        if (a.side !== b.side || a.lane !== b.lane || !straddles(a, b) || !straddles(b, a)) continue;
        [callouts[i], callouts[j], a.joint, b.joint] = [b, a, b.joint, a.joint];
        changed = true;
      }
    }
  }
}
