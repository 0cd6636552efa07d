// Decodes an image without a bitmap, for browsers whose bitmaps are always premultiplied.
import type { Texels } from '../model/model.ts';
import { createSemaphore } from './semaphore.ts';

const acquire = createSemaphore(1);

/** WebGL decodes an image element's file by itself, and keeps its colours apart from its alpha. */
async function inElement(file: Blob): Promise<HTMLImageElement> {
  const element = new Image();
  const src = URL.createObjectURL(file);
  await new Promise((onload, onerror) => Object.assign(element, { onload, onerror, src })).finally(() =>
    URL.revokeObjectURL(src),
  );
  return element;
}

/** A strict Content-Security-Policy lets no element show a blob. A PNG is then decoded in script, which is slower. */
async function inScript(file: Blob): Promise<ImageData> {
  const { decodePng } = await import('./png.ts');
  const { data, width } = decodePng(new Uint8Array(await file.arrayBuffer()));
  return new ImageData(data, width);
}

export async function decodeExactly(file: Blob, use: (texels: Texels) => Promise<void>): Promise<void> {
  const release = await acquire();
  try {
    await use(await inElement(file).catch(() => inScript(file)));
  } finally {
    release();
  }
}
