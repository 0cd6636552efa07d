import { mat4 } from 'gl-matrix';
import { identity, transformed } from '../math/box.ts';
import { transformPoint } from '../math/points.ts';
import type { LiveScene } from './live-scene.ts';
import type { Pair } from '../math/plane.ts';

export const cssSize = ({ viewport: { width, height, pixelRatio } }: LiveScene): Pair => [
  width / pixelRatio,
  height / pixelRatio,
];

/** A point of the world in these axes, rounded so that moving the axes and the point together gives the same text. */
export function localKey(axes: Iterable<number>, point: number[]): string {
  const matrix = Float64Array.from(axes);
  const local = transformPoint(mat4.invert(identity(), matrix) ?? matrix, point);
  return local.map((value) => +value.toFixed(5)).join();
}

/** Where a point of the world is in the picture, from −1 to 1 across and up. Nothing if it is behind the camera. */
export function toClip({ camera: { viewProjection } }: LiveScene, [x, y, z]: number[]): Pair | undefined {
  const w = transformed(viewProjection, 3, x, y, z);
  return w > 0 ? [transformed(viewProjection, 0, x, y, z) / w, transformed(viewProjection, 1, x, y, z) / w] : undefined;
}

/** The same in CSS pixels from its top left. */
export function project(scene: LiveScene, point: number[]): Pair | undefined {
  const clip = toClip(scene, point);
  const [width, height] = cssSize(scene);
  return clip && [((1 + clip[0]) * width) / 2, ((1 - clip[1]) * height) / 2];
}
