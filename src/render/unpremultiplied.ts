// WebKit draws an image into a premultiplied buffer to make a bitmap of it, whatever it is asked. The colour of a texel
// with no alpha is then lost, though an opaque material shows it and filtering mixes it in.
import { currentGpu } from '../gl/context.ts';
import { Framebuffer } from '../gl/framebuffer.ts';
import type { Gpu } from '../gl/gpu.ts';
import { readBack, type Readback } from '../gl/read-pixels.ts';
import { Texture } from '../gl/texture.ts';
import { decodeExactly } from '../loaders/decode-exactly.ts';
import { memoizeWeakly } from '../util/cached.ts';

/** A PNG of one white pixel with no alpha. */
const CLEAR_WHITE = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4//8/AwAI/AL+eMSysAAAAABJRU5ErkJggg==';

function* readTexel(gpu: Gpu, bitmap: ImageBitmap): Readback<number> {
  const from = new Framebuffer(gpu.bindings, [new Texture(gpu.bindings, 'rgba8').allocate(1, 1).write(bitmap)]);
  bitmap.close();
  const [texel] = yield { gpu, from, colors: 1, pixels: [[0, 0]] };
  from.destroy();
  return texel;
}

const losesColors = memoizeWeakly(async (gpu: Gpu) => {
  const file = new Blob([Uint8Array.from(atob(CLEAR_WHITE), (byte) => byte.charCodeAt(0))]);
  const bitmap = await createImageBitmap(file, { premultiplyAlpha: 'none' });
  return gpu === currentGpu() && !(await readBack(readTexel(gpu, bitmap)));
});

/** Where bitmaps lose colours, gives a decoder that keeps them. */
export const exactDecoderFor = async (gpu: Gpu) => ((await losesColors(gpu)) ? decodeExactly : undefined);
