import { UNTOUCHED, withoutProfile } from './color-profiles.ts';
import type { Bytes } from './download.ts';
import {
  checkLimit,
  MAX_MODEL_PIXELS,
  MAX_PICTURE_SIDE,
  MAX_PIXELS,
  MAX_PIXELS_PER_BYTE,
  PIXELS_AT_ONCE,
} from './limits.ts';
import { countPixels } from './picture-size.ts';
import { createQueue } from './queue.ts';
import type { Source } from './source.ts';

const takeTurn = createQueue(PIXELS_AT_ONCE);

/** Scales an oversized picture down. */
export async function toBitmap(
  image: ImageBitmapSource,
  options: ImageBitmapOptions = UNTOUCHED,
): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(image, options);
  const scale = MAX_PICTURE_SIDE / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return bitmap;
  return createImageBitmap(bitmap, {
    ...UNTOUCHED,
    resizeWidth: Math.round(bitmap.width * scale) || 1,
    resizeHeight: Math.round(bitmap.height * scale) || 1,
    resizeQuality: 'high',
  }).finally(() => bitmap.close());
}

/** Refuses a picture that is too large by itself, or on top of its model's others. */
export function claimPixels(pixels: number, model = { pixels: 0 }): void {
  checkLimit(pixels, MAX_PIXELS, 'pixels');
  checkLimit((model.pixels += Math.min(pixels, MAX_PICTURE_SIDE ** 2)), MAX_MODEL_PIXELS, 'pixels with the others');
}

export async function decodePicture(bytes: Bytes, source?: Pick<Source, 'signal' | 'pixels'>): Promise<ImageBitmap> {
  const pixels = countPixels(bytes);
  // A small file can unpack to any size, so one that does not state it is treated as the browser treats a damaged one.
  if (!pixels) throw new DOMException('its picture is damaged or in an unknown format', 'EncodingError');
  claimPixels(pixels, source);
  checkLimit(pixels, Math.max(PIXELS_AT_ONCE, bytes.length * MAX_PIXELS_PER_BYTE), `pixels in ${bytes.length} bytes`);
  const leave = await takeTurn(pixels);
  try {
    source?.signal.throwIfAborted();
    return await toBitmap(...withoutProfile(bytes));
  } finally {
    leave();
  }
}

/** A file that is a picture by itself, which may be an SVG. */
export async function readPicture(bytes: Bytes, url: string, signal: AbortSignal, credentials?: RequestCredentials) {
  return /^\s*<(svg|\?xml|!--|!doctype svg)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))
    ? toBitmap(await (await import('./svg.ts')).drawSvg(url, bytes, credentials))
    : decodePicture(bytes, { signal, pixels: 0 });
}
