import { type Bytes, loadFile } from '../download.ts';
import type { Decode, Reply } from './serve.ts';
import { nextMessage, startWorker } from './start-worker.ts';

export interface Decoder<Settings> {
  name: string;
  workerUrl: string;
  wasmUrl?: string;
  /** The worker's code as an ordinary module, for pages that forbid workers. */
  importInPage: () => Promise<{ decode: Decode<Settings> }>;
}

interface Job<Settings> {
  bytes: Bytes;
  settings: Settings;
  signal: AbortSignal;
  resolve: (results: Promise<Bytes[]>) => void;
}

const MAX_WORKERS = 4;
/** Less than this is decoded sooner than another worker could start. */
const BYTES_PER_WORKER = 250_000;

async function ask<Settings>(worker: Worker, ...[bytes, ...rest]: Parameters<Decode<Settings>>): Promise<Bytes[]> {
  // Posting a view would copy the whole file behind it.
  const own = bytes.slice();
  worker.postMessage([own, ...rest], [own.buffer]);
  const reply = await nextMessage<Reply>(worker);
  if ('error' in reply) throw new Error(reply.error);
  return reply.results;
}

function describe(name: string, error: unknown): Error {
  const detail = String(error).replace(/^(Error: )+/, '');
  return new Error(
    /Content.Security|CSP|unsafe-eval/i.test(detail)
      ? `its ${name} data needs WebAssembly; add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy`
      : `its ${name} data could not be decoded (${detail})`,
  );
}

/** Gives a function that decodes in workers. They live only while there is work, which also frees their memory. */
export function createPool<Settings>({ name, workerUrl, wasmUrl, importInPage }: Decoder<Settings>) {
  const queue: Job<Settings>[] = [];
  let queuedBytes = 0;
  let workers = 0;
  let wasm: Promise<Bytes> | undefined;

  async function work(): Promise<void> {
    workers++;
    const starting = startWorker(workerUrl).catch(() => {});
    if (wasmUrl) wasm ??= loadFile(wasmUrl, new AbortController().signal, (bytes) => bytes);
    // A failed download is reported by the jobs.
    wasm?.catch(() => {});
    const worker = await starting;
    let isFirst = true;
    const run = async ({ bytes, settings, signal }: Job<Settings>) => {
      signal.throwIfAborted();
      const code = isFirst ? await wasm : undefined;
      isFirst = false;
      return worker ? ask(worker, bytes, settings, code) : (await importInPage()).decode(bytes, settings, code);
    };
    for (let job, healthy = true; healthy && (job = queue.pop());) {
      queuedBytes -= job.bytes.length;
      const results = run(job);
      job.resolve(results.catch((error) => Promise.reject(describe(name, error))));
      // Damaged data may leave the decoder's memory in any state, so later jobs get a fresh one.
      healthy = await results.then(Boolean, () => job!.signal.aborted);
    }
    worker?.terminate();
    if (--workers) return;
    wasm = undefined;
    if (queue.length) void work();
  }

  return (bytes: Bytes, settings: Settings, signal: AbortSignal) =>
    new Promise<Bytes[]>((resolve) => {
      queue.push({ bytes, settings, signal, resolve });
      if (workers < Math.min(MAX_WORKERS, navigator.hardwareConcurrency) && queuedBytes >= workers * BYTES_PER_WORKER)
        void work();
      queuedBytes += bytes.length;
    });
}
