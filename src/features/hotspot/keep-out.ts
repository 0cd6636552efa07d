import { isEmpty, middle, side } from '../../math/box.ts';
import { RADIANS } from '../../math/numbers.ts';
import type { Extent } from '../../model/extent.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { Pair, Rect } from './leaders.ts';
import { cssSize, includePoint, project } from './projection.ts';

/** How many corners stand for a circle, and how many views for a range of them. */
const CORNERS = 24;
const VIEWS = 8;
/** As the camera goes home, all but a third of the range is forgotten in this time. */
const FORGET_SECONDS = 0.07;

/** The radius of the upright cylinder around an extent. */
const girthOf = ({ box, radius }: Extent) => Math.min(Math.hypot(side(box, 0), side(box, 2)) / 2, radius);

/** About how wide and high the automatic camera will see what it frames, in the world's units. */
export function expectedSize({ framing, values }: LiveScene): Pair {
  const extent = framing.focus ?? framing.frame;
  const [x, y, z] = [0, 1, 2].map((axis) => side(extent.box, axis));
  const diameter = 2 * girthOf(extent);
  if (!values.cameraOrbit || values.autoRotate) return [diameter, y + diameter / 3];
  const [azimuth, elevation] = values.cameraOrbit.map((angle: number) => angle * RADIANS);
  const mix = (a: number, b: number, angle: number) => Math.abs(a * Math.cos(angle)) + Math.abs(b * Math.sin(angle));
  return [mix(x, z, azimuth), mix(y, mix(z, x, azimuth), elevation)];
}

/** The part of the picture that an upright prism around the middle of an extent takes. */
function prismRect(scene: LiveScene, { box }: Extent, corners: Pair[]): Rect {
  const rect: Rect = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, z] of corners) {
    for (const y of [box[1], box[4]]) {
      const point = project(scene, [middle(box, 0) + x, y, middle(box, 2) + z]);
      if (!point) return [0, 0, ...cssSize(scene)];
      includePoint(rect, point);
    }
  }
  return rect;
}

const turned = ([x, z]: Pair, angle: number): Pair => [
  x * Math.cos(angle) + z * Math.sin(angle),
  z * Math.cos(angle) - x * Math.sin(angle),
];

/**
 * The part of the picture that labels keep out of: all that the model has taken in the views that the reader has
 * turned through. So they start close to it, give way once as it turns, and then hold still.
 */
export class KeepOut {
  /** The least and the greatest azimuth. */
  private range?: Pair;

  rectOf(scene: LiveScene): Rect {
    const { camera, framing, values } = scene;
    const extent = framing.focus ?? framing.content;
    const [low, high] = this.followCamera(scene);
    if (isEmpty(extent.box)) return [...cssSize(scene), ...cssSize(scene)].map((length) => length / 2) as Rect;
    const girth = girthOf(extent);
    const circle = Array.from({ length: CORNERS }, (_, at) =>
      turned([0, girth], camera.azimuth + (2 * Math.PI * at) / CORNERS),
    );
    const whole = prismRect(scene, extent, circle);
    if (values.autoRotate) return whole;

    // A box looks the same after half a turn.
    const span = Math.min(high - low, Math.PI);
    if (span === Math.PI) return whole;
    const [x, z] = [side(extent.box, 0) / 2, side(extent.box, 2) / 2];
    const corners: Pair[] = [];
    for (let view = 0; view <= (span ? VIEWS : 0); view++) {
      const angle = camera.azimuth - low - (span * view) / VIEWS;
      corners.push(turned([x, z], angle), turned([-x, z], angle), turned([x, -z], angle), turned([-x, -z], angle));
    }
    // Around something round, the cylinder is the tighter.
    const swept = prismRect(scene, extent, corners);
    return swept.map((edge, at) => (at < 2 ? Math.max : Math.min)(edge, whole[at])) as Rect;
  }

  private followCamera({ camera: { azimuth, isAway }, moving, clock }: LiveScene): Pair {
    const kept = isAway ? 1 : moving ? Math.exp(-clock.realStep / FORGET_SECONDS) : 0;
    const [low, high] = (this.range ?? [azimuth, azimuth]).map((end) => azimuth + (end - azimuth) * kept);
    return (this.range = [Math.min(low, azimuth), Math.max(high, azimuth)]);
  }
}
