import { clamp } from '../../math/numbers.ts';
import { contains, cross, type Pair, pierces, type Rect, rectAround, type Segment } from '../../math/plane.ts';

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

/** What leader lines should miss: captions, the text of dimensions and of other hotspots, and lines between arrows. */
export interface Obstacles {
  boxes: Rect[];
  lines: Segment[];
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

/** Labels of unlike sizes can undo each other's swaps for ever, so untangling stops after this many rounds. */
const MOST_ROUNDS = 12;
/** A layout that reads less well must leave the model this many times as large. */
const CLEARLY_LARGER = 1.15;

const textsOn = (line: Segment, boxes: Rect[]) => boxes.filter((box) => pierces(line, box)).length;
const linesOn = (line: Segment, lines: Segment[]) => lines.filter((each) => cross(line, each)).length;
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
export const isClearlyLarger = (scale: number, other: number): boolean =>
  scale > Math.max(other * CLEARLY_LARGER, other);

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
    return textsOn(line, obstacles.boxes) + linesOn(line, obstacles.lines) > 0;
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

/** A label's box, if its joint is `at` a place. */
const boxOf = ({ size, side }: Callout, at: Pair, across: Axis, padding = 0) =>
  rectAround(at.with(across, at[across] + (side * size[across]) / 2) as Pair, size, padding);

/** Whether a label stands level with its point or beyond it, as it must where the model outgrows its room. */
const isPastPoint = ({ point, side }: Callout, at: Pair, across: Axis) => side * (point[across] - at[across]) > 0;

/**
 * Where the line of a label whose joint is `at` a place starts, and where it bends toward its point. Nothing if the
 * label covers that.
 */
export function leaderOf(callout: Callout, at: Pair, across: Axis): Segment | undefined {
  const { point, side } = callout;
  if (!isPastPoint(callout, at, across)) {
    const shoulder = Math.min((side * (at[across] - point[across])) / 2, SHOULDER);
    return [at, at.with(across, at[across] - side * shoulder) as Pair];
  }
  // From its joint, the line would run back through its own text.
  const box = boxOf(callout, at, across);
  const nearest = point.map((value, axis) => clamp(value, box[axis], box[axis + 2])) as Pair;
  return contains(box, point) ? undefined : [nearest, nearest];
}

const lineOf = (callout: Callout, across: Axis): Segment => [
  callout.point,
  leaderOf(callout, callout.joint, across)?.[1] ?? callout.point,
];

/** Has each label aim for where its point is now. */
export function takeAim(callouts: Callout[], across: Axis): void {
  for (const callout of callouts) callout.aim = callout.point[1 - across] + callout.dodge;
}

/** Lets labels of one lane whose lines cross change places, and arranges them. */
function untangle(callouts: Callout[], across: Axis, model: Rect, room: Rect): void {
  for (let round = 0, changed = true; changed; round++) {
    arrange(callouts, across, model, room);
    changed = false;
    for (let i = 0; round < MOST_ROUNDS && i < callouts.length; i++) {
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
  /** How often a label covers a dot or a line, and its own line runs through a label. */
  const clashesOf = (callout: Callout) => {
    const box = boxOf(callout, callout.joint, across, SPACING);
    const inLane = shown.filter(
      (other) => other !== callout && other.side === callout.side && other.lane === callout.lane,
    );
    const others = inLane.map((other) => boxOf(other, other.joint, across));
    const isCovered = (other: Callout) =>
      contains(box, other.point) || pierces(lineOf(other, across), boxOf(callout, callout.joint, across));
    return (
      2 * +contains(box, callout.point) + inLane.filter(isCovered).length + textsOn(lineOf(callout, across), others)
    );
  };
  const faultsWith = (callout: Callout, dodge: number) => {
    callout.dodge = dodge;
    takeAim(callouts, across);
    arrange(callouts, across, model, room);
    const lines = shown.map((each) => lineOf(each, across));
    // A line that runs into text seems to belong to it, which is worse than a crossing.
    const onText = sum(lines.map((line) => textsOn(line, obstacles.boxes))) + clashesOf(callout);
    return 3 * onText + linesOn(lineOf(callout, across), lines);
  };
  for (const callout of shown) {
    if (!textsOn(lineOf(callout, across), obstacles.boxes) && !clashesOf(callout)) continue;
    let [best, fewest] = [0, Infinity];
    for (const dodge of [0, ...DODGES]) {
      const faults = faultsWith(callout, dodge);
      if (faults < fewest) [best, fewest] = [dodge, faults];
      if (!faults) break;
    }
    faultsWith(callout, best);
  }
}
