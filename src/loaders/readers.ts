import type { ModelReader } from './source.ts';

export type Format = 'gltf' | 'stl' | 'obj';

export const GLB_START = 'glTF\x02';

export const readers: Record<Format, () => Promise<ModelReader>> = {
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  stl: async () => (await import('./obj-and-stl.ts')).readStl,
  obj: async () => (await import('./obj-and-stl.ts')).readObj,
};
