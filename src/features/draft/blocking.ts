// Whether one body, moved along an axis for ever, runs into another. It does where some ray along that axis meets the
// other beyond the place where it first meets the one.
import { type Box, cached, clamp, halfDiagonal, side } from '../../core/index.ts';
import { areParallel, type Axes, type Axis, type Way } from './axis.ts';
import type { Body } from './body.ts';
import { DepthMap } from './depth-map.ts';

/** Faces that touch overlap by up to this once they are triangles: a share of the model, or of a very small body. */
const SLACK = { model: 0.001, body: 0.02 };
/** A thread overlaps its mate by up to this share of the fastener's breadth. */
const THREAD = 0.09;
/** A body is a fastener if its diagonal is under this share of the model's, by whether it is round. */
const FASTENER = { round: 0.3, other: 0.11 };
/** Rays are this far apart, within limits on how many there are to a side. */
const RAYS = { apart: 0.003, least: 16, most: 96 };
const SHIFTS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export const isFastener = (body: Body): boolean =>
  halfDiagonal(body.box) * 2 < (body.spindle ? FASTENER.round : FASTENER.other);

type Span = [low: number, high: number];

/** How two bodies lie along an axis. */
interface Meeting {
  /** The area over which the first runs into the second, going forward and going back. */
  areas: [forward: number, back: number];
  /** Whether they touch, or one lies round the other. */
  touch: boolean;
  /** Where each begins and ends within the shadow of the other. */
  spans: [Span, Span];
}

const apart = (): Meeting => ({
  areas: [0, 0],
  touch: false,
  spans: [
    [Infinity, -Infinity],
    [Infinity, -Infinity],
  ],
});
const APART = apart();

const slackOf = (a: Body, b: Body) =>
  Math.min(SLACK.model, Math.min(halfDiagonal(a.box), halfDiagonal(b.box)) * 2 * SLACK.body);

const overlap = (a: Box, b: Box, axis: number) => Math.min(a[axis + 3], b[axis + 3]) - Math.max(a[axis], b[axis]);

/** Whether their boxes touch. */
export const areNear = (a: Body, b: Body): boolean =>
  [0, 1, 2].every((axis) => overlap(a.box, b.box, axis) > -slackOf(a, b) * 2);

/**
 * Whether what lies along a ray of `behind` runs into what lies along it of `ahead`. Where they already share space, as
 * a screw does with a hole that was drawn too small or not at all, drawing them apart is no collision.
 */
function collides(behind: DepthMap, ahead: DepthMap, ray: number, slack: number): boolean {
  if (!(ahead.last[ray] - behind.first[ray] > slack)) return false;
  return !behind.holds(ray, ahead.last[ray], slack) && !ahead.holds(ray, behind.first[ray], slack);
}

/** `small` has the smaller shadow. A ray counts only if it collides with `large` shifted a little to every side. */
function meet(small: Body, large: Body, axis: Axis): Meeting {
  const [own, other] = [axis.boxOf(small), axis.boxOf(large)];
  const slack = slackOf(small, large);
  const [width, height] = [overlap(own, other, 0), overlap(own, other, 1)];
  const count = (length: number) => clamp(Math.ceil(length / RAYS.apart), RAYS.least, RAYS.most);
  const grid = {
    left: Math.max(own[0], other[0]),
    bottom: Math.max(own[1], other[1]),
    width,
    height,
    columns: count(width),
    rows: count(height),
  };
  const isThreaded = isFastener(small) && small.spindle && areParallel(small.spindle, axis.direction);
  const play = Math.max(slack, isThreaded ? Math.min(side(own, 0), side(own, 1)) * THREAD : 0);
  // A thin sheet that is seen edge-on must not be shifted out of the way.
  const [playX, playY] = [0, 1].map((across) => Math.min(play, side(other, across) / 4));

  const map = new DepthMap(grid).add(axis.project(small.positions), small.indices);
  const points = axis.project(large.positions);
  const shifted = SHIFTS.map(([x, y]) =>
    new DepthMap({ ...grid, left: grid.left + x * playX, bottom: grid.bottom + y * playY }).add(points, large.indices),
  );
  const cell = (width * height) / map.first.length;
  const meeting = apart();
  for (let ray = 0; ray < map.first.length; ray++) {
    if (!map.crossings[ray]) continue;
    if (shifted.every((each) => collides(map, each, ray, slack))) meeting.areas[0] += cell;
    if (shifted.every((each) => collides(each, map, ray, slack))) meeting.areas[1] += cell;
    const [{ first, last, crossings }] = shifted;
    if (!crossings[ray]) continue;
    [map, shifted[0]].forEach(({ first, last }, which) => {
      const span = meeting.spans[which];
      span[0] = Math.min(span[0], first[ray]);
      span[1] = Math.max(span[1], last[ray]);
    });
    meeting.touch ||= first[ray] - map.last[ray] < slack * 2 && map.first[ray] - last[ray] < slack * 2;
  }
  return meeting;
}

/** Answers for any two bodies, and remembers. */
export class Blocking {
  private readonly meetings = new Map<Axis, Map<Body, Map<Body, Meeting>>>();

  constructor(private readonly axes: Axes) {}

  /** The area over which `moving` would run into `still`; 0 if it passes. */
  area(moving: Body, still: Body, { axis, sign }: Way): number {
    const [own, other] = [axis.boxOf(moving), axis.boxOf(still)];
    if (sign > 0 ? other[5] <= own[2] : other[2] >= own[5]) return 0;
    const [meeting, isFirst] = this.meeting(moving, still, axis);
    return meeting.areas[sign > 0 === isFirst ? 0 : 1];
  }

  /** How far along a way `still` reaches in line with `moving`; or in all, if they only slide past each other. */
  reach(moving: Body, still: Body, { axis, sign }: Way): number {
    const [{ spans }, isFirst] = this.meeting(moving, still, axis);
    const box = axis.boxOf(still);
    const span = spans[isFirst ? 1 : 0];
    const [low, high] = span[0] <= span[1] ? span : [box[2], box[5]];
    return sign > 0 ? high : -low;
  }

  touch(a: Body, b: Body): boolean {
    return areNear(a, b) && this.axes.main.some((axis) => this.meeting(a, b, axis)[0].touch);
  }

  private meeting(a: Body, b: Body, axis: Axis): [meeting: Meeting, isAFirst: boolean] {
    const boxes = [axis.boxOf(a), axis.boxOf(b)] as const;
    if (!(overlap(...boxes, 0) > 0 && overlap(...boxes, 1) > 0)) return [APART, true];
    const [shadowOfA, shadowOfB] = boxes.map((box) => side(box, 0) * side(box, 1));
    const isAFirst = shadowOfA === shadowOfB ? a.node < b.node : shadowOfA < shadowOfB;
    const [small, large] = isAFirst ? [a, b] : [b, a];
    const known = cached(
      cached(this.meetings, axis, () => new Map()),
      small,
      () => new Map(),
    );
    return [cached(known, large, () => meet(small, large, axis)), isAFirst];
  }
}
