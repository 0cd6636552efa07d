import wasmUrl from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&no-inline';
import type { Bytes } from '../download.ts';
import { MAX_PICTURE_SIDE } from '../limits.ts';
import { claimPixels, toBitmap } from '../load-picture.ts';
import type { Source } from '../source.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './ktx2-worker.ts?worker&url';
import { Pool } from './pool.ts';

const pool = new Pool({ name: 'KTX2', workerUrl, wasmUrl, importInPage: () => import('./ktx2-worker.ts') });

/** Starts the transcoder for one model, and gives a reader of its pictures. */
export function openKtx2(source: Source): (bytes: Bytes) => Promise<ImageBitmap> {
  const transcode = pool.open(source.signal);
  return async (bytes) => {
    if (bytes.length < 80) throw new Error('its KTX2 data is cut off');
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const [width, height, levels] = [20, 24, 40].map((offset) => header.getUint32(offset, true));
    claimPixels(width * height, source);
    // An oversized picture usually holds a smaller copy of itself.
    let level = 0;
    while (Math.max(width, height) >> level > MAX_PICTURE_SIDE && level + 1 < levels) level++;
    const [pixels] = await transcode(bytes, level);
    return toBitmap(
      new ImageData(new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length), width >> level || 1),
    );
  };
}
