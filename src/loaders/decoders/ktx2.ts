import wasmUrl from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&no-inline';
import type { TextureImage } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { MAX_TEXTURE_SIDE, PIXELS_AT_ONCE } from '../limits.ts';
import { claimPixels, toBitmap } from '../decode-image.ts';
import { createSemaphore } from '../semaphore.ts';
import type { Source } from '../source.ts';
import { bestTarget } from './ktx2-targets.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './ktx2-worker.ts?worker&url';
import { Pool } from './pool.ts';

const pool = new Pool({ name: 'KTX2', workerUrl, wasmUrl, importInPage: () => import('./ktx2-worker.ts') });

/** As for other images, but apart from them, so that they don't wait for the transcoder's download. */
const acquire = createSemaphore(PIXELS_AT_ONCE);

const RGBA32 = 13;
const ETC1S_SUPERCOMPRESSION = 1;
/** An ETC1S file's format descriptor is longer than this if it has a second sample, for alpha. */
const ONE_SAMPLE = 44;

/** Starts the transcoder for one model, and gives a reader of its images. */
export function openKtx2(source: Source): (bytes: Bytes) => Promise<TextureImage> {
  const transcode = pool.open(source.signal);
  return async (bytes) => {
    if (bytes.length < 80) throw new LoadError('its KTX2 data is cut off');
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const [fullWidth, fullHeight, count, supercompression, descriptorLength] = [20, 24, 40, 44, 52].map((offset) =>
      header.getUint32(offset, true),
    );
    claimPixels(fullWidth * fullHeight, source);
    // An oversized image usually holds a smaller copy of itself.
    let first = 0;
    while (Math.max(fullWidth, fullHeight) >> first > MAX_TEXTURE_SIDE && first + 1 < count) first++;
    const [width, height] = [fullWidth >> first || 1, fullHeight >> first || 1];
    const levels = Array.from(
      { length: Math.min(count - first, 32 - Math.clz32(width | height)) },
      (_, at) => first + at,
    );

    // A GPU takes only whole blocks, and can neither scale them nor make mipmaps of them.
    const isWhole = !(width % 4 || height % 4) && Math.max(width, height) <= MAX_TEXTURE_SIDE && levels.length > 1;
    const isEtc1s = supercompression === ETC1S_SUPERCOMPRESSION;
    const target = isWhole && bestTarget(isEtc1s, isEtc1s && descriptorLength <= ONE_SAMPLE, source.enableExtension);
    if (target) {
      const { basis, ...format } = target;
      return { width, height, ...format, levels: await transcode(bytes, { format: basis, levels }) };
    }
    const release = await acquire(width * height);
    try {
      const [pixels] = await transcode(bytes, { format: RGBA32, levels: [first] });
      return await toBitmap(
        new ImageData(new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length), width),
      );
    } finally {
      release();
    }
  };
}
