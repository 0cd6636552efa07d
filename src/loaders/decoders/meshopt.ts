import type { Bytes } from '../download.ts';
import type { MeshoptView } from '../gltf/buffers.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './meshopt-worker.ts?worker&url';
import { createPool } from './pool.ts';

const decode = createPool({ name: 'meshopt', workerUrl, importInPage: () => import('./meshopt-worker.ts') });

export async function decodeMeshopt(stored: Bytes, view: MeshoptView, signal: AbortSignal): Promise<Bytes> {
  const [decoded] = await decode(stored, view, signal);
  return decoded;
}
