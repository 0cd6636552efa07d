import { isEmpty, middle, side, transformed } from '../../math/box.ts';
import type { Extent } from '../../model/extent.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { Pair, Rect } from './leaders.ts';

export const cssSize = ({ viewport: { width, height, pixelRatio } }: LiveScene): Pair => [
  width / pixelRatio,
  height / pixelRatio,
];

/** Where a point of the world is in the picture, in CSS pixels from its top left. Nothing if it is behind the camera. */
export function project(scene: LiveScene, [x, y, z]: number[]): Pair | undefined {
  const { viewProjection } = scene.camera;
  const w = transformed(viewProjection, 3, x, y, z);
  if (!(w > 0)) return undefined;
  const [width, height] = cssSize(scene);
  return [
    ((1 + transformed(viewProjection, 0, x, y, z) / w) * width) / 2,
    ((1 - transformed(viewProjection, 1, x, y, z) / w) * height) / 2,
  ];
}

export function includePoint(rect: Rect, [x, y]: Pair, [width, height]: Pair = [0, 0]): void {
  rect[0] = Math.min(rect[0], x - width / 2);
  rect[1] = Math.min(rect[1], y - height / 2);
  rect[2] = Math.max(rect[2], x + width / 2);
  rect[3] = Math.max(rect[3], y + height / 2);
}

const CORNERS = 24;

/** The radius of the upright cylinder around an extent. */
export const girthOf = ({ box, radius }: Extent): number =>
  Math.min(Math.hypot(side(box, 0), side(box, 2)) / 2, radius);

/** The part of the picture that an extent takes in a whole turn, so that what stands beside it holds still as it turns. */
export function turningRect(scene: LiveScene, extent: Extent): Rect {
  const { box } = extent;
  const [width, height] = cssSize(scene);
  if (isEmpty(box)) return [width / 2, height / 2, width / 2, height / 2];
  const rect: Rect = [Infinity, Infinity, -Infinity, -Infinity];
  const girth = girthOf(extent);
  for (let corner = 0; corner < CORNERS * 2; corner++) {
    const angle = scene.camera.azimuth + (2 * Math.PI * corner) / CORNERS;
    const y = box[corner < CORNERS ? 1 : 4];
    const point = project(scene, [
      middle(box, 0) + girth * Math.sin(angle),
      y,
      middle(box, 2) + girth * Math.cos(angle),
    ]);
    if (!point) return [0, 0, width, height];
    includePoint(rect, point);
  }
  return rect;
}
