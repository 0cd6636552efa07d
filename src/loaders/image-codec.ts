import { decodeImage, toBitmap } from './decode-image.ts';
import type { ImageCodec, Source } from './source.ts';

const browserCodec: ImageCodec = {
  decode: decodeImage,
  readRows(image, width, height, from, to) {
    const context = new OffscreenCanvas(width, to - from).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(image, 0, -from, width, height);
    return context.getImageData(0, 0, width, to - from).data;
  },
  fromPixels: (pixels, width, height) => toBitmap(new ImageData(pixels, width, height)),
};

export const codecOf = (source: Source): ImageCodec => source.codec ?? browserCodec;

/** How many rows a reader works on between pauses. */
export const ROWS_AT_ONCE = 64;
