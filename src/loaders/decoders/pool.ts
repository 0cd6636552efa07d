import { type Bytes, loadFile } from '../download.ts';
import { LoadError, scriptFailed } from '../errors.ts';
import { inOneBuffer, type Run } from './serve.ts';
import { ask, startWorker } from './workers.ts';

export interface Decoder<Settings> {
  name: string;
  workerUrl: string;
  wasmUrl?: string;
  /** The worker's code as an ordinary module, for pages that forbid workers. */
  importInPage: () => Promise<{ run: Run<Settings> }>;
}

interface Job<Settings> {
  bytes: Bytes;
  settings: Settings;
  signal: AbortSignal;
  resolve: (results: Bytes[]) => void;
  reject: (error: unknown) => void;
}

/** Each holds a decoder's memory, and more than this gain little. */
const MAX_WORKERS = 8;
/** Less than this is decoded sooner than another worker could start. */
const BYTES_PER_WORKER = 100_000;
/** Enough to be worth a message, and few enough to share a file evenly. */
const BYTES_PER_BATCH = 50_000;

/** Emscripten hides the type of the error by which a policy refuses WebAssembly, so its wording has to tell. */
const describe = (name: string, reason: string) =>
  /Content.Security|CSP|unsafe-eval/i.test(reason)
    ? new LoadError(
        `its ${name} data needs WebAssembly; add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy`,
        'blocked',
      )
    : new LoadError(`its ${name} data could not be decoded (${reason.replace(/^(Error: )+/, '')})`);

/**
 * A copy that ends in an empty custom section of this number. Chromium shares one compiled module between threads that
 * load the same bytes, and they then contend for the counters by which it finds hot code.
 */
function marked(wasm: Bytes, number: number): Bytes {
  const copy = new Uint8Array(wasm.length + 4);
  copy.set(wasm);
  copy.set([0, 2, 0, number], wasm.length);
  return copy;
}

/** The workers of one decoder, from the first model that needs them until the last has loaded. */
class WorkerGroup<Settings> {
  models = 0;
  readonly life = new AbortController();
  private wasm?: Promise<Bytes>;
  private readonly queue: Job<Settings>[] = [];
  private queuedBytes = 0;
  private workers = 0;
  private started = 0;
  /** Wakes each worker that has nothing to do. */
  private readonly idle: (() => void)[] = [];

  constructor(private readonly decoder: Decoder<Settings>) {
    void this.work();
  }

  add(job: Job<Settings>): void {
    const isShort = this.queuedBytes >= this.workers * BYTES_PER_WORKER;
    this.queue.push(job);
    this.queuedBytes += job.bytes.length;
    if (this.idle.length) this.idle.pop()!();
    else if (isShort && this.workers < Math.min(MAX_WORKERS, navigator.hardwareConcurrency)) void this.work();
  }

  /** All of one model, since their results share a buffer that the model may give away. */
  private takeBatch(): Job<Settings>[] {
    const { queue } = this;
    let count = 0;
    let bytes = 0;
    while (count < queue.length && bytes < BYTES_PER_BATCH && queue[count].signal === queue[0].signal) {
      bytes += queue[count++].bytes.length;
    }
    this.queuedBytes -= bytes;
    return queue.splice(0, count).filter(({ signal }) => !signal.aborted);
  }

  /** A stall counts as a failure, so that the scene's retries ask for it again. */
  private download(url: string): Promise<Bytes> {
    const attempt = new AbortController();
    this.life.signal.addEventListener('abort', () => attempt.abort());
    const onStall = () => attempt.abort(new Error(`Could not load ${url}: the download stalled.`));
    return loadFile(url, attempt.signal, (bytes) => bytes, { onStall }).catch((error: Error) => {
      this.wasm = undefined;
      throw new LoadError(`its ${this.decoder.name} decoder is missing. ${error.message}`, 'script');
    });
  }

  private async start(): Promise<Run<Settings>> {
    const { workerUrl, wasmUrl, importInPage } = this.decoder;
    const { signal } = this.life;
    const downloading = wasmUrl ? (this.wasm ??= this.download(wasmUrl)) : undefined;
    const [worker, wasm] = await Promise.all([startWorker(workerUrl, signal), downloading]);
    signal.throwIfAborted();
    const run: Run<Settings> = worker
      ? (batch) =>
          ask(
            worker,
            batch,
            batch.jobs.map(([bytes]) => bytes),
            signal,
          )
      : (await importInPage().catch(scriptFailed)).run;
    await run({ wasm: wasm && marked(wasm, ++this.started), jobs: [] });
    return run;
  }

  private async work(): Promise<void> {
    this.workers++;
    let jobs: Job<Settings>[] = [];
    try {
      const run = await this.start();
      for (;;) {
        if (!this.queue.length) await new Promise<void>((wake) => this.idle.push(wake));
        jobs = this.takeBatch();
        // Posting a view would copy the whole file behind it.
        const copies = inOneBuffer(jobs.map(({ bytes }) => bytes));
        const outcomes = await run({ jobs: jobs.map(({ settings }, at) => [copies[at], settings]) });
        outcomes.forEach((outcome, at) =>
          typeof outcome === 'string'
            ? jobs[at].reject(describe(this.decoder.name, outcome))
            : jobs[at].resolve(outcome),
        );
      }
    } catch (error) {
      for (const { reject } of jobs) reject(error);
      // The last worker fails all that waits. The next job starts another.
      if (--this.workers) return;
      for (const { reject } of this.queue.splice(0)) reject(error);
      this.queuedBytes = 0;
    }
  }
}

/** Decodes in workers, which all models share. They live only while a model loads, which also frees their memory. */
export class Pool<Settings> {
  private group?: WorkerGroup<Settings>;

  constructor(private readonly decoder: Decoder<Settings>) {}

  /** Starts the decoder for one model, until `signal` ends, and gives its function. */
  open(signal: AbortSignal): (bytes: Bytes, settings: Settings) => Promise<Bytes[]> {
    signal.throwIfAborted();
    const group = (this.group ??= new WorkerGroup(this.decoder));
    const ended = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason as Error)),
    );
    ended.catch(() => {});
    group.models++;
    signal.addEventListener('abort', () => {
      if (--group.models) return;
      group.life.abort();
      this.group = undefined;
    });
    return (bytes, settings) =>
      Promise.race([
        ended,
        new Promise<Bytes[]>((resolve, reject) => group.add({ bytes, settings, signal, resolve, reject })),
      ]);
  }
}
