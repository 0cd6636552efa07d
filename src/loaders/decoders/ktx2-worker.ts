import createBasis from 'virtual:basis';
import type { Bytes } from '../download.ts';
import { serve } from './serve.ts';

const RGBA32 = 13;

/** Gives the RGBA pixels of one mipmap level. */
function transcode(basis: Awaited<ReturnType<typeof createBasis>>, bytes: Bytes, level: number): Bytes[] {
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('it is damaged, or is not Basis Universal');
    const pixels = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, RGBA32));
    if (!file.transcodeImage(pixels, level, 0, 0, RGBA32, 0, -1, -1)) throw new Error('it is damaged');
    return [pixels];
  } finally {
    file.close();
    file.delete();
  }
}

export const run = serve<number>(async (wasmBinary) => {
  const basis = await createBasis({ wasmBinary, printErr() {} });
  basis.initializeBasis();
  return transcode.bind(null, basis);
});
