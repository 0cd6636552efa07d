import {
  cssSize,
  idOf,
  Latest,
  type LiveScene,
  type Matrix,
  middle,
  type Pair,
  type Rect,
  side,
  transformed,
} from '../../core/index.ts';
import { type Outline, outlineOf } from './outline.ts';

const TURN = 2 * Math.PI;
/** How many views stand for a range of them. */
const VIEWS = 16;
/** As the camera goes home, all but a third of the range is forgotten in this time. */
const FORGET_SECONDS = 0.07;

/** The part of a picture that points take while they turn about an upright axis, from one angle on through a span. */
function sweep(view: Matrix, size: Pair, points: number[][], axis: Pair, from: number, span: number): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let step = 0; step <= (span ? VIEWS : 0); step++) {
    const cos = Math.cos(from + (span * step) / VIEWS);
    const sin = Math.sin(from + (span * step) / VIEWS);
    for (const point of points) {
      const x = axis[0] + (point[0] - axis[0]) * cos + (point[2] - axis[1]) * sin;
      const z = axis[1] + (point[2] - axis[1]) * cos - (point[0] - axis[0]) * sin;
      const w = transformed(view, 3, x, point[1], z);
      if (!(w > 0)) return [0, 0, ...size];
      const across = (1 + transformed(view, 0, x, point[1], z) / w) / 2;
      const down = (1 - transformed(view, 1, x, point[1], z) / w) / 2;
      left = Math.min(left, across);
      top = Math.min(top, down);
      right = Math.max(right, across);
      bottom = Math.max(bottom, down);
    }
  }
  return [left * size[0], top * size[1], right * size[0], bottom * size[1]];
}

/** The part of a camera's picture that an outline takes, seen from each azimuth in a range, or else from all around. */
export function pictureRect(
  { viewProjection, azimuth }: LiveScene['camera'],
  size: Pair,
  { extent: { box, radius }, points }: Outline,
  [low, high]: Pair = [azimuth, azimuth + TURN],
): Rect {
  if (!points.length) return [...size, ...size].map((length) => length / 2) as Rect;
  const axis: Pair = [middle(box, 0), middle(box, 2)];
  const swept = sweep(viewProjection, size, points, axis, azimuth - low, low - high);
  // Around something round, an upright cylinder is the tighter.
  const girth = Math.min(Math.hypot(side(box, 0), side(box, 2)) / 2, radius);
  const rim = [box[1], box[4]].map((y) => [axis[0], y, axis[1] + girth]);
  const round = sweep(viewProjection, size, rim, axis, azimuth, TURN);
  return swept.map((edge, at) => (at < 2 ? Math.max : Math.min)(edge, round[at])) as Rect;
}

/**
 * The part of the picture that labels keep out of: all that the model has taken in the views that the reader has
 * turned through. So they start close to it, give way once as it turns, and then hold still.
 */
export class KeepOut {
  /** The least and the greatest azimuth. */
  private range?: Pair;
  private readonly outline = new Latest<Outline>();

  outlineOf(scene: LiveScene): Outline {
    const { focus, content } = scene.framing;
    return this.outline.get(`${scene.revision} ${idOf(focus ?? content)}`, () => outlineOf(scene));
  }

  rectOf(scene: LiveScene): Rect {
    const range = this.followCamera(scene);
    // These views turn with the model, so it looks the same in them in every frame.
    return pictureRect(
      scene.camera,
      cssSize(scene),
      this.outlineOf(scene),
      scene.values.autoRotate ? [0, TURN] : range,
    );
  }

  private followCamera({ camera: { azimuth, isAway }, moving, clock }: LiveScene): Pair {
    if (isAway && this.range && this.range[1] - this.range[0] >= TURN) return this.range;
    const kept = isAway ? 1 : moving ? Math.exp(-clock.realStep / FORGET_SECONDS) : 0;
    const [low, high] = (this.range ?? [azimuth, azimuth]).map((end) => azimuth + (end - azimuth) * kept);
    return (this.range = [Math.min(low, azimuth), Math.max(high, azimuth)]);
  }
}
