import type { Gpu } from '../gl/gpu.ts';
import { VIEW_BLOCK_FLOATS } from '../gl/interface.ts';
import { length, transformed } from '../math/box.ts';
import { toLinear } from '../math/srgb.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** Where a scene is drawn, in device pixels from the lower left corner of its framebuffer. */
export interface Viewport {
  framebuffer: WebGLFramebuffer | null;
  x: number;
  y: number;
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
}

/** Toward the default light, along the camera's right, up and forward. */
const KEY_LIGHT = [-0.45, 0.6, -0.66];
/** The default ambient light of `lambert`. `pbr` has a whole studio instead, which white leaves as it is. */
const SOFT_AMBIENT = 0.22;

/** A camera this many times further from the origin than from its target becomes the point to measure from. */
const FAR_OUT = 100;

/** The `View` block of common.glsl. */
const block = new Float32Array(VIEW_BLOCK_FLOATS);

export function fillViewBlock(
  { camera, clock, values }: LiveScene,
  viewProjection: ArrayLike<number>,
  view: Viewport,
): void {
  const { lightDirection, lightColor, ambient } = values;
  const isFarOut = length(camera.eye[0], camera.eye[1], camera.eye[2]) > camera.orbit.distance * FAR_OUT;
  block.set(viewProjection);
  for (let axis = 0; axis < 3; axis++) {
    block[44 + axis] = isFarOut ? camera.eye[axis] : 0;
    block[16 + axis] = camera.eye[axis];
    block[20 + axis] = camera.forward[axis];
    block[24 + axis] =
      lightDirection?.[axis] ??
      camera.right[axis] * KEY_LIGHT[0] + camera.up[axis] * KEY_LIGHT[1] + camera.forward[axis] * KEY_LIGHT[2];
    block[28 + axis] = toLinear(lightColor[axis]);
    block[32 + axis] = ambient ? toLinear(ambient[axis]) : 1;
  }
  for (let row = 0; isFarOut && row < 4; row++) {
    block[12 + row] = transformed(viewProjection, row, block[44], block[45], block[46]);
  }
  const size = length(block[24], block[25], block[26]) || 1;
  for (let axis = 0; axis < 3; axis++) block[24 + axis] /= size;
  block[19] = +camera.perspective;
  block[23] = clock.time;
  block[27] = view.pixelRatio;
  block[31] = camera.near;
  block[35] = camera.far;
  block[36] = view.x;
  block[37] = view.y;
  block[38] = view.width;
  block[39] = view.height;
  block[40] = Math.sin(camera.azimuth);
  block[41] = Math.cos(camera.azimuth);
  block[42] = ambient ? 1 : SOFT_AMBIENT;
}

/** Gives the buffer new storage each time, so that draws still in flight never have to be waited for. */
export function sendViewBlock({ gl }: Gpu): void {
  gl.bufferData(gl.UNIFORM_BUFFER, block, gl.DYNAMIC_DRAW);
}
