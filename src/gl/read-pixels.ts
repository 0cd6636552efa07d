import { Fence } from './fence.ts';
import type { Framebuffer } from './framebuffer.ts';
import type { Gpu } from './gpu.ts';

/** In milliseconds. The fence is polled less and less often, since each poll is a task and the GPU may be frames behind. */
const FIRST_PAUSE = 4;
const LONGEST_PAUSE = 24;
const BACKOFF = 1.4;

/**
 * For each pixel in turn, its four bytes in each of the first `colors` attachments. With `width` and `height`, each
 * pixel is the corner of a block. All are 0 if the context is lost.
 */
export async function readPixels(
  gpu: Gpu,
  from: Framebuffer,
  colors: number,
  pixels: [x: number, y: number][],
  width = 1,
  height = 1,
): Promise<Uint32Array> {
  const { gl } = gpu;
  const answer = new Uint32Array(pixels.length * colors * width * height);
  const buffer = gl.createBuffer();
  gpu.bindings.bindFramebuffer(from.handle);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, answer.byteLength, gl.STREAM_READ);
  for (let color = 0; color < colors; color++) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + color);
    pixels.forEach(([x, y], at) =>
      gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, (at * colors + color) * width * height * 4),
    );
  }
  const fence = new Fence(gl);
  for (let pause = FIRST_PAUSE; !fence.isPassed; pause = Math.min(pause * BACKOFF, LONGEST_PAUSE)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  if (!gl.isContextLost()) {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, answer);
  }
  gl.deleteBuffer(buffer);
  return answer;
}
