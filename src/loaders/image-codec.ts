import type { StoredImage, Texels } from '../model/model.ts';
import { decodeImage } from './decode-image.ts';
import { Pacer } from './pacer.ts';
import { createSemaphore } from './semaphore.ts';
import type { ImageCodec, ReadRows, Source } from './source.ts';
import { closeTexels, LazyImage } from './stored-image.ts';

/** One job at a time has its images decoded. */
const acquire = createSemaphore(1);

const rowsOf =
  (image: Texels): ReadRows =>
  (width, height, from, to) => {
    const context = new OffscreenCanvas(width, to - from).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(image as ImageBitmap, 0, -from, width, height);
    return context.getImageData(0, 0, width, to - from).data;
  };

async function read<T>(images: StoredImage[], work: (rows: ReadRows[]) => T | Promise<T>): Promise<T> {
  const release = await acquire();
  const decoded: Texels[] = [];
  try {
    for (const image of images) decoded.push(await image.decode());
    return await work(decoded.map(rowsOf));
  } finally {
    decoded.forEach(closeTexels);
    release();
  }
}

const browserCodec: ImageCodec = {
  decode: decodeImage,
  read,
  compose(images, width, height, paint) {
    // It is painted anew whenever it is needed, which may be long after its model's download has ended.
    const decode = async () => new ImageData(await read(images, (rows) => paint(rows, new Pacer())), width, height);
    return new LazyImage(decode, width * height).open(true);
  },
};

export const codecOf = (source: Source): ImageCodec => source.codec ?? browserCodec;

/** How many rows a reader works on between pauses. */
export const ROWS_AT_ONCE = 64;
