import { clamp, contains, cross, type Pair, pierces, type Rect, rectAround, type Segment } from '../../core/index.ts';
import { arrange, type Axis, type Callout, lanesOf, marginFor, SPACING, span, STANDOFF, sum } from './lanes.ts';

// Chooses each leader label's side and its order there, so that lines cross neither each other nor any text.

/** What leader lines should miss: captions, the text of dimensions and of other hotspots, and lines between arrows. */
export interface Obstacles {
  boxes: Rect[];
  lines: Segment[];
}

/** The level stretch of a line next to its label. */
const SHOULDER = 10;
/** A line may be this much longer, or else by a third of the model, to keep from crossing a dimension. */
const DETOUR = 100;
/** The steps aside that a label tries, so that its line misses some text. */
const DODGES = Array.from({ length: 32 }, (_, at) => (at % 2 ? -10 : 10) * ((at >> 1) + 1));

/** Each try arranges all labels, so only this many try. A scene with more has no room to step aside in anyway. */
const MOST_DODGERS = 16;
/** Labels of unlike sizes can undo each other's swaps for ever, so untangling stops after this many rounds. */
const MOST_ROUNDS = 12;
/** A layout that reads less well must leave the model this many times as large. */
const CLEARLY_LARGER = 1.15;

const textsOn = (line: Segment, boxes: Rect[]) => boxes.filter((box) => pierces(line, box)).length;
const linesOn = (line: Segment, lines: Segment[]) => lines.filter((each) => cross(line, each)).length;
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
  let tries = MOST_DODGERS;
  for (const callout of shown) {
    if (!textsOn(lineOf(callout, across), obstacles.boxes) && !clashesOf(callout)) continue;
    if (!tries--) break;
    let [best, fewest] = [0, Infinity];
    for (const dodge of [0, ...DODGES]) {
      const faults = faultsWith(callout, dodge);
      if (faults < fewest) [best, fewest] = [dodge, faults];
      if (!faults) break;
    }
    faultsWith(callout, best);
  }
}
