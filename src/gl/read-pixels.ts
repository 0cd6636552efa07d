import type { Framebuffer } from './framebuffer.ts';
import type { Gpu } from './gpu.ts';
import { gpuFinished } from './gpu-finished.ts';

/**
 * Asks for each pixel's four bytes in each of the first `colors` attachments. With `width` and `height`, each pixel is
 * the corner of a block. All are 0 if the context is lost.
 */
export interface PixelRequest {
  gpu: Gpu;
  from: Framebuffer;
  colors: number;
  pixels: [x: number, y: number][];
  width?: number;
  height?: number;
}

/** Work that needs pixels from the GPU. It yields each request and gets its answer, so that it can be run either way. */
export type Readback<T> = Generator<PixelRequest, T, Uint32Array>;

const answerFor = ({ pixels, colors, width = 1, height = 1 }: PixelRequest) =>
  new Uint32Array(pixels.length * colors * width * height);

/** Reads into `bytes`, or without them, into the bound pack buffer. */
function read({ gpu, from, colors, pixels, width = 1, height = 1 }: PixelRequest, bytes?: Uint8Array): void {
  const { gl } = gpu;
  gpu.bindings.bindFramebuffer(from.handle);
  for (let color = 0; color < colors; color++) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + color);
    pixels.forEach(([x, y], at) => {
      const offset = (at * colors + color) * width * height * 4;
      if (bytes) gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes, offset);
      else gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, offset);
    });
  }
}

async function readBehindFence(request: PixelRequest): Promise<Uint32Array> {
  const { gl } = request.gpu;
  const answer = answerFor(request);
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, answer.byteLength, gl.STREAM_READ);
  read(request);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  await gpuFinished(request.gpu);
  if (!gl.isContextLost()) {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, answer);
  }
  gl.deleteBuffer(buffer);
  return answer;
}

/** Runs it without stalling the page. */
export async function readBack<T>(work: Readback<T>): Promise<T> {
  let step = work.next();
  while (!step.done) step = work.next(await readBehindFence(step.value));
  return step.value;
}

/** Runs it to its end at once, stalling until the GPU has caught up. */
export function readBackNow<T>(work: Readback<T>): T {
  let step = work.next();
  while (!step.done) {
    const answer = answerFor(step.value);
    read(step.value, new Uint8Array(answer.buffer));
    step = work.next(answer);
  }
  return step.value;
}
