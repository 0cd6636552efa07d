import type { Framebuffer } from './framebuffer.ts';
import type { Gpu } from './gpu.ts';

const POLL_MILLISECONDS = 4;

/** Waits for the GPU without stalling. Resolves to whether its work was done. */
export function finished({ gl }: Gpu): Promise<boolean> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  return new Promise((resolve) => {
    const poll = () => {
      const status = fence ? gl.clientWaitSync(fence, 0, 0) : gl.WAIT_FAILED;
      if (status === gl.TIMEOUT_EXPIRED) return void setTimeout(poll, POLL_MILLISECONDS);
      gl.deleteSync(fence);
      resolve(status !== gl.WAIT_FAILED);
    };
    setTimeout(poll, POLL_MILLISECONDS);
  });
}

/** For each pixel in turn, its four bytes in each of the first `colors` attachments. All are 0 if the context is lost. */
export async function readPixels(
  gpu: Gpu,
  from: Framebuffer,
  colors: number,
  pixels: [x: number, y: number][],
): Promise<Uint32Array> {
  const { gl } = gpu;
  const answer = new Uint32Array(pixels.length * colors);
  const buffer = gl.createBuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, (gpu.bindings.framebuffer = from.handle));
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, answer.byteLength, gl.STREAM_READ);
  for (let color = 0; color < colors; color++) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + color);
    pixels.forEach(([x, y], at) => gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, (at * colors + color) * 4));
  }
  if (await finished(gpu)) {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, answer);
  }
  gl.deleteBuffer(buffer);
  return answer;
}
