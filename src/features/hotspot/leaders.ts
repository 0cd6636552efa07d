import { clamp } from '../../math/numbers.ts';
import { cross, linesOn, type Obstacles, type Segment, textsOn } from './obstacles.ts';
import type { Pair, Rect } from './plane.ts';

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
const SPACING = 5;
export const STANDOFF = 16;
/** The level stretch of a line next to its label. */
const SHOULDER = 10;
/** A line may be this much longer, or else by a third of the model, to keep from crossing a dimension. */
const DETOUR = 100;
/** The steps aside that a label tries, so that its line misses some text. */
const DODGES = Array.from({ length: 32 }, (_, at) => (at % 2 ? -10 : 10) * ((at >> 1) + 1));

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

/** Whether a layout that reads less well is worth it, by the sizes that it and a better one leave the model. */
export const isClearlyLarger = (scale: number, other: number): boolean => scale > Math.max(other * 1.15, other);

/** Columns or rows, around a model that stays where it is. */
export function chooseAxis(callouts: Callout[], room: Rect, model: Rect): Axis {
  const [columns, rows] = ([0, 1] as const).map((across) => {
    const left = span(room, across) - 2 * marginFor(callouts, across, room);
    return Math.min(left / span(model, across), span(room, 1 - across) / span(model, 1 - across), 1);
  });
  return isClearlyLarger(rows, columns) ? 1 : 0;
}

/**
 * Sends each label to the side that its point is on, unless that side is full or a dimension is in the way, and sorts
 * them along it.
 */
export function chooseSides(callouts: Callout[], across: Axis, model: Rect, room: Rect, obstacles: Obstacles): void {
  const along = 1 - across;
  const middle = (model[across] + model[across + 2]) / 2;
  callouts.sort((a, b) => a.point[across] - b.point[across]);
  const count = (some: Callout[]) => lanesOf(some, along, span(room, along)).length;
  const lanes = (from: number, to?: number) => count(callouts.slice(from, to));
  const half = callouts.length >> 1;
  const needed = Math.max(lanes(0, half), lanes(half));
  let split = callouts.filter(({ point }) => point[across] < middle).length;
  while (split !== half && Math.max(lanes(0, split), lanes(split)) > needed) split += Math.sign(half - split);
  callouts.forEach((callout, at) => (callout.side = at < split ? -1 : 1));
  callouts.sort((a, b) => a.point[along] - b.point[along]);

  const isBarred = ({ point }: Callout, side: number) => {
    const line: Segment = [point, point.with(across, model[across + side + 1] + side * STANDOFF) as Pair];
    return textsOn(line, obstacles) + linesOn(line, obstacles) > 0;
  };
  for (const callout of callouts) {
    const { point, side } = callout;
    const isFar = 2 * side * (point[across] - middle) > Math.max(DETOUR, span(model, across) / 3);
    if (isFar || !isBarred(callout, side) || isBarred(callout, -side)) continue;
    if (count(callouts.filter((other) => other === callout || other.side !== side)) <= needed) callout.side = -side;
  }
}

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

/** How far a line runs level from a label that stands `at` a place, before it bends toward its point. */
export const shoulderOf = ({ point, side }: Callout, at: Pair, across: Axis): number =>
  -side * clamp((-side * (point[across] - at[across])) / 2, 0, SHOULDER);

const lineOf = (callout: Callout, across: Axis): Segment => [
  callout.point,
  callout.joint.with(across, callout.joint[across] + shoulderOf(callout, callout.joint, across)) as Pair,
];

/** Has each label aim for where its point is now. */
export function takeAim(callouts: Callout[], across: Axis): void {
  for (const callout of callouts) callout.aim = callout.point[1 - across] + callout.dodge;
}

/** Lets labels of one lane whose lines cross change places, and arranges them. */
function untangle(callouts: Callout[], across: Axis, model: Rect, room: Rect): void {
  // Labels of unlike sizes can undo each other's changes for ever.
  for (let round = 0, changed = true; changed; round++) {
    arrange(callouts, across, model, room);
    changed = false;
    for (let i = 0; round < 12 && i < callouts.length; i++) {
      for (let j = i + 1; j < callouts.length; j++) {
        const [a, b] = [callouts[i], callouts[j]];
        if (a.side !== b.side || a.lane !== b.lane || !cross(lineOf(a, across), lineOf(b, across))) continue;
        [callouts[i], callouts[j], a.joint, b.joint] = [b, a, b.joint, a.joint];
        changed = true;
      }
    }
  }
}

/** Finds the order and the places in which lines cross neither each other nor any text, as far as there are such. */
export function tidy(callouts: Callout[], across: Axis, model: Rect, room: Rect, obstacles: Obstacles): void {
  for (const callout of callouts) callout.dodge = 0;
  takeAim(callouts, across);
  untangle(callouts, across, model, room);
  const shown = callouts.filter(({ isInView, lane }) => isInView && lane >= 0);
  const faultsWith = (callout: Callout, dodge: number) => {
    callout.dodge = dodge;
    takeAim(callouts, across);
    arrange(callouts, across, model, room);
    const lines = shown.map((each) => lineOf(each, across));
    // A line that runs into text seems to belong to it, which is worse than a crossing.
    const onText = sum(lines.map((line) => textsOn(line, obstacles)));
    return 3 * onText + linesOn(lineOf(callout, across), { boxes: [], lines });
  };
  for (const callout of shown) {
    if (!textsOn(lineOf(callout, across), obstacles)) continue;
    const dodges = [0, ...DODGES];
    const faults = dodges.map((dodge) => faultsWith(callout, dodge));
    faultsWith(callout, dodges[faults.indexOf(Math.min(...faults))]);
  }
}
