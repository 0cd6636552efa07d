import { dirname, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { LoadNeighbour } from '../convert/conversion.ts';
import { addressesOf } from '../loaders/addresses.ts';
import type { Bytes } from '../loaders/download.ts';
import { LoadError } from '../loaders/errors.ts';
import { causeOf, isSameFile, readInput } from './files.ts';

/** A stranger's model must not get a private file into a GLB that is then published. */
const ALLOWED_OUTSIDE = /\.(bin|mtl|png|jpe?g|webp|avif|ktx2)$/i;

/** Reads the files that the model at `input` names, from the disk only. */
export function neighbourLoader(input: string, output: string): LoadNeighbour {
  const folder = dirname(resolve(input)) + sep;
  const read = async (address: string): Promise<Bytes> => {
    if (address.startsWith('data:')) return new Uint8Array(await (await fetch(address)).arrayBuffer());
    if (!address.startsWith('file:')) throw new Error('nothing is downloaded; save it beside the model');
    const path = fileURLToPath(address);
    if (!path.startsWith(folder) && !ALLOWED_OUTSIDE.test(path)) throw new Error("it is outside the model's folder");
    if (isSameFile(path, output)) throw new Error('the output would overwrite it');
    return readInput(path);
  };
  return async (uri) => {
    const failures: unknown[] = [];
    for (const address of addressesOf(uri, pathToFileURL(input).href)) {
      try {
        return await read(address);
      } catch (error) {
        failures.push(error);
      }
    }
    throw new LoadError(`"${uri.slice(0, 200)}" could not be read (${causeOf(failures[0])})`);
  };
}
