import { type Box, middle, transformed } from '../../math/box.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { Pair, Rect } from './plane.ts';

export const transformPoint = (matrix: ArrayLike<number>, [x, y, z]: number[]): number[] =>
  [0, 1, 2].map((axis) => transformed(matrix, axis, x, y, z));

export const middleOf = (box: Box): number[] => [0, 1, 2].map((axis) => middle(box, axis));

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
