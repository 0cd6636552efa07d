import { type Bytes, loadFile } from './download.ts';
import { checkLimit, MAX_MODEL_PIXELS, MAX_PICTURE_SIDE, MAX_PIXELS } from './limits.ts';
import type { Source } from './source.ts';

const UNTOUCHED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

/** From the header of a PNG or JPEG, the formats in which a small file can unpack to any size; otherwise 0. */
function countPixels(bytes: Bytes): number {
  const at = (i: number) => bytes[i] * 256 + bytes[i + 1];
  if (at(0) === 0x8950) return (at(16) * 65536 + at(18)) * (at(20) * 65536 + at(22));
  for (let i = 2; at(0) === 0xffd8 && bytes[i] === 0xff; i += 2 + at(i + 2)) {
    if (bytes[i + 1] >> 2 === 0xc0 >> 2) return at(i + 5) * at(i + 7);
  }
  return 0;
}

/** Scales an oversized picture down. */
export async function toBitmap(image: ImageBitmapSource): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(image, UNTOUCHED);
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

export async function decodePicture(bytes: Bytes, source?: Source): Promise<ImageBitmap> {
  claimPixels(countPixels(bytes), source);
  return toBitmap(new Blob([bytes]));
}

export const loadPicture = (url: string, signal: AbortSignal): Promise<ImageBitmap> =>
  loadFile(url, signal, async (bytes) =>
    /^\s*<(svg|\?xml|!--|!doctype svg)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))
      ? toBitmap(await (await import('./svg.ts')).drawSvg(url, bytes))
      : decodePicture(bytes),
  );
