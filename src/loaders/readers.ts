import { LoadError, scriptFailed } from './errors.ts';
import { identify, IMAGE_FORMATS, refusalOf } from './formats.ts';
import type { ModelReader } from './source.ts';

/** For each model format of formats.ts that has no advice, by its name. The table cannot hold them: they consult it. */
export const READERS: Record<string, (() => Promise<ModelReader>) | undefined> = {
  glTF: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  STL: async () => (await import('./stl/read-stl.ts')).readStl,
  OBJ: async () => (await import('./obj/read-obj.ts')).readObj,
  '3MF': async () => (await import('./3mf/read-3mf.ts')).read3mf,
  PLY: async () => (await import('./ply/read-ply.ts')).readPly,
};

/** The reader for a file. Rejects with what the file is instead, and what to do about it. */
export async function readerFor(bytes: Uint8Array, name?: string): Promise<ModelReader> {
  const format = identify(bytes, name);
  const known = Object.keys(READERS).join(', ');
  if (!format) throw new LoadError(`it is not a model in a format that is supported (${known})`, 'unsupported');
  if (IMAGE_FORMATS.includes(format)) throw new LoadError('it is an image, not a model');
  if (format.advice) throw refusalOf(format);
  return READERS[format.name]!().catch(scriptFailed);
}
