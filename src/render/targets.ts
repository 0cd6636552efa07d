import type { Gpu } from '../gl/gpu.ts';
import { depthTexture, Offscreen } from '../gl/offscreen.ts';

/** Owns the working surfaces that all scenes share. Every draw list holds it, so they go with the last scene. */
export const TARGETS = {};

/** Holds the depth of the nearest surface that a pass covers. */
export const layerTarget = (gpu: Gpu): Offscreen =>
  gpu.resources.get(TARGETS, 'layer', () => new Offscreen(gpu, [[gpu.gl.DEPTH_ATTACHMENT, depthTexture(gpu)]]));

/** Holds what has been drawn so far, for a screen pass to read. */
export const pictureCopy = (gpu: Gpu): Offscreen =>
  gpu.resources.get(TARGETS, 'picture', () => new Offscreen(gpu, [[gpu.gl.COLOR_ATTACHMENT0, gpu.regl.texture()]]));

/** One pixel each for the id and the depth of what is under the pointer. */
export const pickTarget = (gpu: Gpu): Offscreen =>
  gpu.resources.get(TARGETS, 'pick', () => {
    const { gl, regl } = gpu;
    const target = new Offscreen(gpu, [
      [gl.COLOR_ATTACHMENT0, regl.texture()],
      [gl.COLOR_ATTACHMENT1, regl.texture()],
      [
        gl.DEPTH_STENCIL_ATTACHMENT,
        regl.texture({ format: 'depth stencil', type: 'depth stencil' as 'uint32', radius: 1 }),
      ],
    ]);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    return target;
  });
