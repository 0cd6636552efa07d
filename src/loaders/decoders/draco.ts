import wasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url&no-inline';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './draco-worker.ts?worker&url';
import { Pool } from './pool.ts';

export const draco = new Pool({ name: 'Draco', workerUrl, wasmUrl, importInPage: () => import('./draco-worker.ts') });
