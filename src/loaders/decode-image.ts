import type { StoredImage } from '../model/model.ts';
import { UNTOUCHED, withoutProfile } from './color-profiles.ts';
import type { Bytes } from './download.ts';
import { LoadError, scriptFailed } from './errors.ts';
import {
  checkLimit,
  FREE_PIXELS,
  MAX_MODEL_PIXELS,
  MAX_TEXTURE_SIDE,
  MAX_PIXELS,
  MAX_PIXELS_PER_BYTE,
} from './limits.ts';
import { countPixels, isDecodable } from './image-size.ts';
import type { Source } from './source.ts';
import { LazyImage, scaleDown } from './stored-image.ts';

/** What only an SVG or a file that cannot be read needs. */
const loadRare = () => Promise.all([import('./formats.ts'), import('./svg.ts')]).catch(scriptFailed);

async function refuse(bytes: Bytes): Promise<never> {
  const [{ identify, IMAGE_FORMATS, refusalOf }] = await loadRare();
  const format = identify(bytes);
  if (format?.advice && IMAGE_FORMATS.includes(format)) throw refusalOf(format);
  throw isDecodable(bytes) || format?.name === 'SVG'
    ? new LoadError('the image is cut off or damaged')
    : new LoadError(
        'it is damaged, or not an image that this browser can read; use PNG, JPEG, WebP or AVIF',
        'unsupported',
      );
}

/** Scales an oversized image down. */
export async function toBitmap(
  image: ImageBitmapSource,
  options: ImageBitmapOptions = UNTOUCHED,
): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(image, options);
  if (Math.max(bitmap.width, bitmap.height) <= MAX_TEXTURE_SIDE) return bitmap;
  return scaleDown(bitmap, MAX_TEXTURE_SIDE, { ...options, resizeQuality: 'high' }).finally(() => bitmap.close());
}

/** Refuses an image that is too large by itself, or on top of its model's others. */
export function claimPixels(pixels: number, model = { pixels: 0 }): void {
  checkLimit(pixels, MAX_PIXELS, 'pixels');
  checkLimit((model.pixels += Math.min(pixels, MAX_TEXTURE_SIDE ** 2)), MAX_MODEL_PIXELS, 'pixels with the others');
}

/** Apart from `decodeImage`, whose variables the image would otherwise keep alive, and with them the model's whole file. */
const decoderOf = (file: Blob, options: ImageBitmapOptions) => () => toBitmap(file, options);

export async function decodeImage(bytes: Bytes, source?: Pick<Source, 'signal' | 'pixels'>): Promise<StoredImage> {
  const [plain, options, mayHaveAlpha] = withoutProfile(bytes);
  const pixels = countPixels(plain);
  // A small file can unpack to any size, so one that does not state it is not tried.
  if (!pixels) return refuse(bytes);
  claimPixels(pixels, source);
  checkLimit(pixels, Math.max(FREE_PIXELS, bytes.length * MAX_PIXELS_PER_BYTE), `pixels in ${bytes.length} bytes`);
  const file = new Blob([plain]);
  const image = new LazyImage(decoderOf(file, options), pixels);
  await image.open(mayHaveAlpha, source?.signal).catch(() => {
    source?.signal.throwIfAborted();
    return refuse(bytes);
  });
  if (image.width * image.height === pixels) image.file = file;
  return image;
}

/** A file that is an image by itself, which may be an SVG. */
export async function readImage(bytes: Bytes, url: string, signal: AbortSignal, credentials?: RequestCredentials) {
  if (isDecodable(bytes)) return decodeImage(bytes, { signal, pixels: 0 });
  const [{ identify }, { openSvg }] = await loadRare();
  if (identify(bytes)?.name !== 'SVG') return refuse(bytes);
  return openSvg(url, bytes, credentials).catch(() => refuse(bytes));
}
