import createBasis from 'virtual:basis';
import { type Decode, serve } from './serve.ts';

const RGBA32 = 13;

let module: ReturnType<typeof createBasis> | undefined;

/** Gives the RGBA pixels of one mipmap level. */
export const decode: Decode<number> = async (bytes, level, wasmBinary) => {
  if (wasmBinary) module = createBasis({ wasmBinary, printErr() {} });
  const basis = await module!;
  basis.initializeBasis();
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
};

serve(decode);
