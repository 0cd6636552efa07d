import { length, transformed } from '../math/box.ts';
import { RADIANS } from '../math/numbers.ts';
import { toLinear } from '../math/srgb.ts';
import type { Scene } from '../scene/scene.ts';
import type { View, Viewport } from './render-pass.ts';
import type { Records } from './records.ts';

/** Toward the default light, along the camera's right, up and forward. */
const KEY_LIGHT = [-0.45, 0.6, -0.66];
/** The default ambient light of `lambert`. `pbr` has a whole studio instead, which white leaves as it is. */
const SOFT_AMBIENT = 0.22;
const WHITE = [1, 1, 1];

/** The `View` block of common.glsl: a matrix, and then rows of four numbers. */
const block = new Float32Array(16 + 4 * 10);
const light = new Float64Array(3);

function setRow(row: number, x: number, y: number, z: number, w: number): void {
  block[16 + row * 4] = x;
  block[17 + row * 4] = y;
  block[18 + row * 4] = z;
  block[19 + row * 4] = w;
}

/** Whether the key light shines on `pbr` surfaces. An environment turns it off, unless it is given a direction. */
export const hasKeyLight = ({ radiance, values }: Scene): boolean => !radiance || !!values.lightDirection;

/** Toward the key light, with a length of 1. The next call overwrites the result. */
export function lightDirectionOf({ camera: { right, up, forward }, values }: Scene): Float64Array {
  for (let axis = 0; axis < 3; axis++) {
    light[axis] =
      values.lightDirection?.[axis] ??
      right[axis] * KEY_LIGHT[0] + up[axis] * KEY_LIGHT[1] + forward[axis] * KEY_LIGHT[2];
  }
  const size = length(light[0], light[1], light[2]) || 1;
  for (let axis = 0; axis < 3; axis++) light[axis] /= size;
  return light;
}

export function viewBlock(
  scene: Scene,
  { origin, dataTexture }: Records,
  view: View,
  viewport: Viewport,
): Float32Array {
  const { camera, clock, values } = scene;
  const { eye, forward, azimuth } = camera;
  const { lightColor } = values;
  const ambient = values.ambient ?? WHITE;
  block.set(view.viewProjection);
  for (let row = 0; row < 4; row++)
    block[12 + row] = transformed(view.viewProjection, row, origin[0], origin[1], origin[2]);
  lightDirectionOf(scene);
  setRow(0, eye[0], eye[1], eye[2], +camera.perspective);
  setRow(1, forward[0], forward[1], forward[2], clock.time);
  setRow(2, light[0], light[1], light[2], viewport.pixelRatio);
  setRow(3, lightColor[0], lightColor[1], lightColor[2], camera.near);
  setRow(4, toLinear(lightColor[0]), toLinear(lightColor[1]), toLinear(lightColor[2]), camera.far);
  setRow(5, toLinear(ambient[0]), toLinear(ambient[1]), toLinear(ambient[2]), values.ambient ? 1 : SOFT_AMBIENT);
  setRow(6, origin[0], origin[1], origin[2], dataTexture.rowBits);
  setRow(7, eye[0] - origin[0], eye[1] - origin[1], eye[2] - origin[2], 0);
  setRow(8, viewport.x, viewport.y, viewport.width, viewport.height);
  // The studio goes round with the camera.
  const turn = (scene.radiance ? 0 : azimuth) + values.environmentRotation * RADIANS;
  setRow(9, Math.sin(turn), Math.cos(turn), +hasKeyLight(scene), Math.max(values.exposure, 0));
  return block;
}
