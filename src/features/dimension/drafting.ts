import { vec2, vec3 } from 'gl-matrix';
import { type Box, clamp, type Pair, type Segment } from '../../core/index.ts';
import { ARROW, depthOf, GAP, halfway, heading, step } from './arrows.ts';
import type { Span, Triple } from './span.ts';

// Lays a dimension out as in a technical drawing: a witness line from each end along one of the model's own axes, and
// between them, clear of what is measured, a line with two arrows and the text.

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
  /** The axis that its witness lines take. */
  direction: Triple;
  /** The middle and the size of the text. */
  at: Pair;
  size: Pair;
  /** Where the arrows point, and for each, the points that its witness line comes from. */
  ends: Segment;
  roots: Pair[][];
  /** How many pixels its witness lines go aside for each unit: few if they point at the camera. */
  rate: number;
  /** How many pixels of the model they must cross, and the share of their length that there was room for. */
  crossed: number;
  share: number;
  isTowardModel: boolean;
}

/** Between the model and the line, in CSS pixels. */
const CLEARANCE = 20;
/** Text slides off a line that is too short for it over this many pixels of shortfall, so that it does not jump. */
const SLIDE = 12;
/** Within this many pixels, two places count as one. */
const NEGLIGIBLE = 2;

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
  // Parallel within 8°, and sharing more than an end.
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

/** Nothing behind the camera, or for a span or a direction that is seen end-on. */
export function draft(span: Span, direction: Triple, page: Page): Drawing | undefined {
  const { from, to, feet, outline } = span;
  const { project, size, room } = page;
  const [a, b] = [project(from), project(to)];
  if (!a || !b || vec2.distance(a, b) < NEGLIGIBLE) return undefined;
  // The text would be held in view, with lines that lead nowhere.
  const isBeyond = (axis: number) => Math.max(a[axis], b[axis]) < 0 || Math.min(a[axis], b[axis]) > room[axis + 2];
  if (isBeyond(0) || isBeyond(1)) return undefined;
  const run = heading(a, b);
  /** How many pixels a place is to the side of the span. */
  const aside = (point = a) => (point[1] - a[1]) * run[0] - (point[0] - a[0]) * run[1];
  const along = alongOf(span);
  const way = moved(direction, along, -vec3.dot(direction, along));
  const nudge = vec3.distance(from, to) / 100;
  const rate = aside(project(moved(from, way, nudge))) / nudge;
  const sign = Math.sign(rate);
  if (!rate) return undefined;

  const textDepth = depthOf(size, run);
  const beside = page.earlier.filter((other) => other.direction === direction && runTogether(span, other.span));
  const crossed = Math.max(0, ...outline.map((point) => sign * aside(project(point))));
  const distance = Math.max(
    crossed + Math.max(CLEARANCE, textDepth + GAP),
    ...beside.map((other) => sign * aside(other.at) + depthOf(other.size, run) + textDepth + 2 * GAP),
  );
  // Text that would cover the arrows slides off the line.
  const slide = (point: Pair, drawn: number) => {
    const spare = drawn - Math.abs(run[0]) * size[0] - Math.abs(run[1]) * size[1] - 2 * ARROW;
    return step(point, [-run[1] * sign, run[0] * sign], (textDepth + 2 * GAP) * clamp(1 - spare / SLIDE, 0, 1));
  };

  // It rather crosses the part than leaves the room.
  const wanted = distance / Math.abs(rate);
  const base = halfway(a, b);
  const head = project(moved(vec3.lerp([0, 0, 0], from, to, 0.5) as Triple, way, wanted)) ?? base;
  const text = slide(head, vec2.distance(a, b));
  const shares = within(text, page).map((value, axis) =>
    Math.abs(head[axis] - base[axis]) > CLEARANCE ? 1 + (value - text[axis]) / (head[axis] - base[axis]) : 1,
  );
  [a, b].forEach((foot, end) =>
    shares.push(shareWithin(foot, project(moved(end ? to : from, way, wanted)) ?? foot, room)),
  );
  const share = clamp(Math.min(...shares), 0, 1);
  const offset = wanted * share;
  const [start, end] = [from, to].map((point) => project(moved(point, way, offset)));
  if (!start || !end) return undefined;

  const ends: Segment = [start, end];
  const at = within(slide(halfway(start, end), vec2.distance(start, end)), page);
  const roots = [from, to].map((point, index) =>
    rootsOf(point, feet[index], way, offset).map((root) => project(root) ?? ends[index]),
  );
  const isTowardModel = sign * aside(page.center) > 2 * NEGLIGIBLE;
  return { span, direction, at, size, ends, roots, rate: Math.abs(rate), crossed, share, isTowardModel };
}
