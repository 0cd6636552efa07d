import { vec2, vec3 } from 'gl-matrix';
import { clamp } from '../../math/numbers.ts';

// Draws a dimension as a draughtsman would: a witness line from each end along one of the model's own axes, and
// between them, clear of what is measured, a line with two arrows and the text.

type Pair = [number, number];
type Triple = [number, number, number];

/** What is measured, in the axes that `project` takes. */
export interface Span {
  from: Triple;
  to: Triple;
  /** Points that the dimension line must stay clear of. */
  outline: Triple[];
}

export interface Drawing {
  /** The middle of the text, which the two SVG paths are relative to. */
  at: Pair;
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
const between = (from: Pair, to: Pair): Pair => [to[0] - from[0], to[1] - from[1]];
const unit = (way: Pair) => vec2.normalize([0, 0], way) as Pair;

/** The nearest place to `point` for the middle of something of this size that must stay in the room. */
const within = (point: Pair, size: Pair, room: number[]) =>
  point.map((value, axis) => clamp(value, room[axis] + size[axis] / 2, room[axis + 2] - size[axis] / 2)) as Pair;

export class Draughtsman {
  /** Which of the directions the witness lines took last. */
  private direction = -1;

  /** Lets it choose afresh, for a new view. */
  forget(): void {
    this.direction = -1;
  }

  /**
   * `size` is the text's, `room` the rectangle that the text stays in, and `center` the middle of the model in the
   * picture. It draws nothing behind the camera, or for a span that is seen end-on.
   */
  draw(
    span: Span,
    project: (point: Triple) => Pair | undefined,
    size: Pair,
    room: number[],
    center?: Pair,
  ): Drawing | undefined {
    const { from, to, outline } = span;
    const [a, b] = [project(from), project(to)];
    if (!a || !b || vec2.distance(a, b) < 2) return undefined;
    // The text would be held in view, with lines that lead nowhere.
    const isBeyond = (axis: number) => Math.max(a[axis], b[axis]) < 0 || Math.min(a[axis], b[axis]) > room[axis + 2];
    if (isBeyond(0) || isBeyond(1)) return undefined;
    const [dx, dy] = unit(between(a, b));
    const aside = (point = a) => (point[1] - a[1]) * dx - (point[0] - a[0]) * dy;
    const length = vec3.distance(from, to);
    const along = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));
    const moved = (point: Triple, way: vec3, by: number) =>
      project(vec3.scaleAndAdd([0, 0, 0], point, way, by) as Triple);

    const options = DIRECTIONS.map((axis) => {
      const square = vec3.scaleAndAdd([0, 0, 0], axis, along, -vec3.dot(axis, along));
      // Pixels away from the span for each unit along this way.
      const rate = aside(moved(from, square, length / 100)) / (length / 100);
      return { square, rate, score: Math.abs(rate) * (rate * aside(center) > Math.abs(rate) * 4 ? 0.5 : 1) };
    });
    const best = options.reduce((found, option, at) => (option.score > options[found].score * 1.1 ? at : found), 0);
    const last = options[this.direction];
    if (!last || Math.abs(last.rate) * LOYALTY < Math.abs(options[best].rate)) this.direction = best;
    const { square, rate } = options[this.direction];
    const sign = Math.sign(rate);

    const textDepth = (Math.abs(dy) * size[0] + Math.abs(dx) * size[1]) / 2;
    const reach = Math.max(0, ...outline.map((point) => sign * aside(project(point))));
    let offset = (reach + Math.max(CLEARANCE, textDepth + GAP)) / Math.abs(rate);
    // It rather crosses the part than leaves the room.
    const foot = vec2.lerp([0, 0], a, b, 0.5) as Pair;
    // Text that would cover the arrows slides off the line.
    const slide = (point: Pair, drawn: number) => {
      const spare = drawn - Math.abs(dx) * size[0] - Math.abs(dy) * size[1] - 2 * ARROW;
      return step(point, [-dy * sign, dx * sign], (textDepth + 6) * clamp(1 - spare / 12, 0, 1));
    };
    const head = moved(vec3.lerp([0, 0, 0], from, to, 0.5) as Triple, square, offset) ?? foot;
    const text = slide(head, vec2.distance(a, b));
    const shares = within(text, size, room).map((value, axis) =>
      Math.abs(head[axis] - foot[axis]) > CLEARANCE ? 1 + (value - text[axis]) / (head[axis] - foot[axis]) : 1,
    );
    offset *= clamp(Math.min(...shares), 0, 1);
    const [start, end] = [moved(from, square, offset), moved(to, square, offset)];
    if (!start || !end) return undefined;

    const drawn = vec2.distance(start, end);
    const middle = vec2.lerp([0, 0], start, end, 0.5) as Pair;
    const at = within(slide(middle, drawn), size, room);
    const spell = (point: Pair) => `${(point[0] - at[0]).toFixed(1)} ${(point[1] - at[1]).toFixed(1)}`;
    // Arrows that have no room point inward from outside.
    const isTight = drawn < 3 * ARROW;

    let line = '';
    let tips = '';
    for (const [origin, tip] of [
      [a, start],
      [b, end],
    ]) {
      const outward = unit(between(origin, tip));
      const inward = unit(between(tip, middle));
      const base = step(tip, inward, isTight ? -ARROW : ARROW);
      const wing: Pair = [-inward[1], inward[0]];
      // The line stops at the text's edge, since it is painted over the text's background.
      const toEdge = Math.min(size[0] / Math.abs(inward[0]), size[1] / Math.abs(inward[1])) / 2;
      const inner = step(middle, inward, vec2.distance(at, middle) < textDepth ? -Math.min(toEdge, drawn / 2) : 0);
      line += `M${spell(step(origin, outward, GAP))}L${spell(step(tip, outward, OVERSHOOT))}`;
      line += `M${spell(isTight ? step(tip, inward, -2 * ARROW) : base)}L${spell(inner)}`;
      tips += `M${spell(tip)}L${spell(step(base, wing, ARROW / 3))}L${spell(step(base, wing, -ARROW / 3))}z`;
    }
    return { at, line, tips };
  }
}
