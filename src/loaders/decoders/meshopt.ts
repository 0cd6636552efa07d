// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './meshopt-worker.ts?worker&url';
import { Pool } from './pool.ts';

export const meshopt = new Pool({ name: 'meshopt', workerUrl, importInPage: () => import('./meshopt-worker.ts') });
