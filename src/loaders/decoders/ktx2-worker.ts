import createBasis from 'virtual:basis';
import type { Bytes } from '../download.ts';
import { serve } from './serve.ts';

export interface Ktx2Job {
  /** The transcoder's number for the format. */
  format: number;
  levels: number[];
}

/** Gives the blocks, or the pixels, of each mipmap level. */
function transcode(basis: Awaited<ReturnType<typeof createBasis>>, bytes: Bytes, { format, levels }: Ktx2Job): Bytes[] {
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('it is damaged, or is not Basis Universal');
    return levels.map((level) => {
      const blocks = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, format));
      if (!file.transcodeImage(blocks, level, 0, 0, format, 0, -1, -1)) throw new Error('it is damaged');
      return blocks;
    });
  } finally {
    file.close();
    file.delete();
  }
}

export const run = serve<Ktx2Job>(async (wasmBinary) => {
  const basis = await createBasis({ wasmBinary, printErr() {} });
  basis.initializeBasis();
  return transcode.bind(null, basis);
});
