import wasmUrl from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&no-inline';
import type { StoredImage } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { MAX_TEXTURE_SIDE } from '../limits.ts';
import { claimPixels, toBitmap } from '../decode-image.ts';
import type { Source } from '../source.ts';
import { LazyImage } from '../stored-image.ts';
import { bestTarget, type Target } from './ktx2-targets.ts';
import type { Ktx2Job } from './ktx2-worker.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './ktx2-worker.ts?worker&url';
import { Pool } from './pool.ts';

const pool = new Pool({ name: 'KTX2', workerUrl, wasmUrl, importInPage: () => import('./ktx2-worker.ts') });

const RGBA32 = 13;
const ETC1S_SUPERCOMPRESSION = 1;
/** An ETC1S file's format descriptor is longer than this if it has a second sample, for alpha. */
const ONE_SAMPLE = 44;

const isWholeBlocks = (width: number, height: number) => !(width % 4 || height % 4);

/** The transcoder's workers last only while some image needs them. */
async function transcode(file: Blob, job: Ktx2Job): Promise<Bytes[]> {
  const life = new AbortController();
  try {
    return await pool.open(life.signal)(new Uint8Array(await file.arrayBuffer()), job);
  } finally {
    life.abort();
  }
}

function asBlocks(file: Blob, width: number, height: number, levels: number[], target: Target): LazyImage {
  const { basis, bytesPerTexel, ...format } = target;
  const decode = async () => ({ width, height, ...format, levels: await transcode(file, { format: basis, levels }) });
  const image = new LazyImage(decode, (width * height * bytesPerTexel) / 4);
  const lastLevel = levels.findLastIndex((_, at) => isWholeBlocks(width / 2 ** at, height / 2 ** at));
  image.blocks = { bytesPerTexel, lastLevel };
  return image;
}

const asPixels = (file: Blob, width: number, height: number, level: number) =>
  new LazyImage(async () => {
    const [pixels] = await transcode(file, { format: RGBA32, levels: [level] });
    const data = new ImageData(new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length), width);
    return Math.max(width, height) > MAX_TEXTURE_SIDE ? toBitmap(data) : data;
  }, width * height);

/** Starts the transcoder for one model, and gives a reader of its images. */
export function openKtx2(source: Source): (bytes: Bytes) => Promise<StoredImage> {
  pool.open(source.signal);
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
    const isWhole = isWholeBlocks(width, height) && Math.max(width, height) <= MAX_TEXTURE_SIDE && levels.length > 1;
    const isEtc1s = supercompression === ETC1S_SUPERCOMPRESSION;
    const target = isWhole && bestTarget(isEtc1s, isEtc1s && descriptorLength <= ONE_SAMPLE, source.enableExtension);
    const file = new Blob([bytes]);
    const image = target ? asBlocks(file, width, height, levels, target) : asPixels(file, width, height, first);
    return image.open(!target, source.signal);
  };
}
