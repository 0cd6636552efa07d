import { vec2, vec3 } from 'gl-matrix';
import type { Box } from '../../math/box.ts';
import { clamp } from '../../math/numbers.ts';

// Draws a dimension as a draughtsman would: a witness line from each end along one of the model's own axes, and
// between them, clear of what is measured, a line with two arrows and the text.

type Pair = [number, number];
export type Triple = [number, number, number];

/** What is measured, in the axes that a page's `project` takes. */
export interface Span {
  from: Triple;
  to: Triple;
  /** At each end, the box of what lies there. A witness line starts from it. */
  feet: Box[];
  /** Points that the dimension line must stay clear of. */
  outline: Triple[];
}

/** What a dimension is drawn on. Lengths are CSS pixels. */
export interface Page {
  /** Nothing for a point behind the camera. */
  project: (point: Triple) => Pair | undefined;
  /** The size of the text, and the rectangle that it stays in. */
  size: Pair;
  room: number[];
  /** What it keeps away from: the middle of the model, or its labels. */
  center?: Pair;
  /** The dimensions that have been drawn before it, in the same axes. */
  earlier: Drawing[];
}

export interface Drawing {
  span: Span;
  /** Which of the directions its witness lines take. */
  direction: number;
  /** The middle and the size of the text. The two SVG paths are relative to that middle. */
  at: Pair;
  size: Pair;
  /** Where the arrows point. */
  ends: Pair[];
  line: string;
  tips: string;
}

/** In CSS pixels. */
const CLEARANCE = 20;
const OVERSHOOT = 5;
const GAP = 3;
const ARROW = 9;
/** Witness lines keep their direction until another is this many times as easy to see. */
const LOYALTY = 3;

const DIRECTIONS: Triple[] = [
  [0, -1, 0],
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
  [-1, 0, 0],
  [0, 0, -1],
];

const step = (from: Pair, way: Pair, length: number): Pair => [from[0] + way[0] * length, from[1] + way[1] * length];
const heading = (from: Pair, to: Pair) => vec2.normalize([0, 0], [to[0] - from[0], to[1] - from[1]]) as Pair;
const halfway = (a: Pair, b: Pair) => vec2.lerp([0, 0], a, b, 0.5) as Pair;
const moved = (point: Triple, way: vec3, by: number) => vec3.scaleAndAdd([0, 0, 0], point, way, by) as Triple;
const alongOf = ({ from, to }: Span) => vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));

/** The nearest place to `point` for the middle of the text. */
const within = (point: Pair, { size, room }: Page) =>
  point.map((value, axis) => clamp(value, room[axis] + size[axis] / 2, room[axis + 2] - size[axis] / 2)) as Pair;

/** How much of the way from a `foot` to an arrow's `tip` lies in the room. A short stretch always counts. */
function shareWithin(foot: Pair, tip: Pair, room: number[]): number {
  const shares = foot.map((start, axis) => {
    const free = tip[axis] > start ? room[axis + 2] - start : start - room[axis];
    return Math.max(free, CLEARANCE) / Math.abs(tip[axis] - start);
  });
  return Math.min(...shares);
}

/** Whether two spans are parallel, and have a stretch in common. */
function runTogether(a: Span, b: Span): boolean {
  const along = alongOf(a);
  const [low, high, ...others] = [a.from, a.to, b.from, b.to].map((point) => vec3.dot(point, along));
  const shared = Math.min(high, Math.max(...others)) - Math.max(low, Math.min(...others));
  return Math.abs(vec3.dot(along, alongOf(b))) > 0.99 && shared > (high - low) / 100;
}

/** Where a witness line leaves its foot, and where it then is level with its end of the span. */
function rootsOf(end: Triple, foot: Box, way: vec3, offset: number): Triple[] {
  const root = end.map((value, axis) =>
    way[axis] ? foot[way[axis] > 0 ? axis + 3 : axis] : clamp(value, foot[axis], foot[axis + 3]),
  ) as Triple;
  const out = vec3.dot(vec3.subtract([0, 0, 0], root, end), way) / vec3.squaredLength(way);
  // A line that has had to cross its part starts inside it.
  const back = Math.max(out - offset, 0);
  return [moved(root, way, -back), moved(end, way, out - back)];
}

/** The paths for text `at` a place, arrows that point at `ends`, and witness lines that come from `roots`. */
function trace(at: Pair, size: Pair, ends: Pair[], roots: Pair[][]): Pick<Drawing, 'line' | 'tips'> {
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
const depthOf = (size: Pair, [dx, dy]: Pair) => (Math.abs(dy) * size[0] + Math.abs(dx) * size[1]) / 2;

export class Draughtsman {
  /** Which of the directions the witness lines took last. */
  private direction = -1;

  /** Lets it choose afresh, for a new view. */
  forget(): void {
    this.direction = -1;
  }

  /** It draws nothing behind the camera, or for a span that is seen end-on. */
  draw(span: Span, page: Page): Drawing | undefined {
    const { from, to, feet, outline } = span;
    const { project, size, room } = page;
    const [a, b] = [project(from), project(to)];
    if (!a || !b || vec2.distance(a, b) < 2) return undefined;
    // The text would be held in view, with lines that lead nowhere.
    const isBeyond = (axis: number) => Math.max(a[axis], b[axis]) < 0 || Math.min(a[axis], b[axis]) > room[axis + 2];
    if (isBeyond(0) || isBeyond(1)) return undefined;
    const run = heading(a, b);
    /** How many pixels a place is to the side of the span. */
    const aside = (point = a) => (point[1] - a[1]) * run[0] - (point[0] - a[0]) * run[1];
    const { way, rate } = this.chooseWay(span, page, aside);
    const { direction } = this;
    const sign = Math.sign(rate);

    const textDepth = depthOf(size, run);
    const beside = page.earlier.filter((other) => other.direction === direction && runTogether(span, other.span));
    const distance = Math.max(
      Math.max(0, ...outline.map((point) => sign * aside(project(point)))) + Math.max(CLEARANCE, textDepth + GAP),
      ...beside.map((other) => sign * aside(other.at) + depthOf(other.size, run) + textDepth + 2 * GAP),
    );
    // Text that would cover the arrows slides off the line.
    const slide = (point: Pair, drawn: number) => {
      const spare = drawn - Math.abs(run[0]) * size[0] - Math.abs(run[1]) * size[1] - 2 * ARROW;
      return step(point, [-run[1] * sign, run[0] * sign], (textDepth + 6) * clamp(1 - spare / 12, 0, 1));
    };

    // It rather crosses the part than leaves the room.
    let offset = distance / Math.abs(rate);
    const base = halfway(a, b);
    const head = project(moved(vec3.lerp([0, 0, 0], from, to, 0.5) as Triple, way, offset)) ?? base;
    const text = slide(head, vec2.distance(a, b));
    const shares = within(text, page).map((value, axis) =>
      Math.abs(head[axis] - base[axis]) > CLEARANCE ? 1 + (value - text[axis]) / (head[axis] - base[axis]) : 1,
    );
    for (const [point, foot] of [
      [from, a],
      [to, b],
    ] as [Triple, Pair][]) {
      shares.push(shareWithin(foot, project(moved(point, way, offset)) ?? foot, room));
    }
    offset *= clamp(Math.min(...shares), 0, 1);
    const [start, end] = [from, to].map((point) => project(moved(point, way, offset)));
    if (!start || !end) return undefined;

    const ends = [start, end];
    const at = within(slide(halfway(start, end), vec2.distance(start, end)), page);
    const roots = [from, to].map((point, index) =>
      rootsOf(point, feet[index], way, offset).map((root) => project(root) ?? ends[index]),
    );
    return { span, direction, at, size, ends, ...trace(at, size, ends, roots) };
  }

  /** The way of the witness lines, square to the span, and the pixels that they go aside for each unit of it. */
  private chooseWay(span: Span, { project, center }: Page, aside: (point?: Pair) => number) {
    const along = alongOf(span);
    const nudge = vec3.distance(span.from, span.to) / 100;
    const options = DIRECTIONS.map((axis) => {
      const way = moved(axis, along, -vec3.dot(axis, along));
      const rate = aside(project(moved(span.from, way, nudge))) / nudge;
      const isTowardModel = Math.sign(rate) * aside(center) > 4;
      return { way, rate, score: Math.abs(rate) * (isTowardModel ? 0.5 : 1) };
    });
    const best = options.reduce((found, option, at) => (option.score > options[found].score * 1.1 ? at : found), 0);
    const last = options[this.direction];
    if (!last || Math.abs(last.rate) * LOYALTY < Math.abs(options[best].rate)) this.direction = best;
    return options[this.direction];
  }
}
