import { scriptFailed } from './errors.ts';
import { findByContent, READABLE_MODELS } from './readable-formats.ts';
import type { ModelReader } from './source.ts';

/** For each model format of formats.ts that has no advice, by its name. The table cannot hold them: they consult it. */
export const READERS: Record<string, (() => Promise<ModelReader>) | undefined> = {
  glTF: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  STL: async () => (await import('./stl/read-stl.ts')).readStl,
  // It has no signature, so every other format must be ruled out.
  OBJ: async () => (await Promise.all([import('./obj/read-obj.ts'), import('./formats.ts')]))[0].readObj,
  '3MF': async () => (await import('./3mf/read-3mf.ts')).read3mf,
  PLY: async () => (await import('./ply/read-ply.ts')).readPly,
};

/** The reader for a file. Rejects with what the file is instead, and what to do about it. */
export async function readerFor(bytes: Uint8Array, name?: string): Promise<ModelReader> {
  const format =
    findByContent(bytes, 'signature', READABLE_MODELS) ??
    (await import('./formats.ts').catch(scriptFailed)).modelFormatOf(bytes, name);
  return READERS[format.name]!().catch(scriptFailed);
}
