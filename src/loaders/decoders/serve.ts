import type { Bytes } from '../download.ts';

/** Starts a decoder, and gives its function. */
export type Start<Settings> = (wasm?: Bytes) => Promise<(bytes: Bytes, settings: Settings) => Bytes[]>;

/** A message costs more than a small job, so jobs travel together. `wasm` comes with the first batch only. */
export interface Batch<Settings> {
  wasm?: Bytes;
  jobs: [Bytes, Settings][];
}

/** Gives each job's results, or the reason why it has none. */
export type Run<Settings> = (batch: Batch<Settings>) => Promise<(Bytes[] | string)[]>;

/** Copies of `pieces` that lie in one buffer, each aligned for floats. Handing over thousands of buffers is slow. */
export function inOneBuffer(pieces: Bytes[]): Bytes[] {
  const padded = ({ length }: Bytes) => Math.ceil(length / 4) * 4;
  const all = new Uint8Array(pieces.reduce((total, piece) => total + padded(piece), 0));
  let end = 0;
  return pieces.map((piece) => {
    const copy = all.subarray(end, end + piece.length);
    copy.set(piece);
    end += padded(piece);
    return copy;
  });
}

/** Makes a decoder run batches, and answer messages when its module runs as a worker. */
export function serve<Settings>(start: Start<Settings>): Run<Settings> {
  let code: Bytes | undefined;
  let starting: ReturnType<Start<Settings>> | undefined;

  const run: Run<Settings> = async ({ wasm, jobs }) => {
    code ??= wasm;
    // An empty batch warms the decoder up. If it cannot start, the jobs will say so.
    (starting ??= start(code)).catch(() => {});
    const outcomes: (Bytes[] | string)[] = [];
    for (const job of jobs) {
      try {
        outcomes.push((await (starting ??= start(code)))(...job));
      } catch (error) {
        outcomes.push(String(error));
        // Damaged data may leave the decoder's memory in any state, so later jobs get a fresh one.
        starting = undefined;
      }
    }
    if (jobs.length < 2) return outcomes;
    const joined = inOneBuffer(outcomes.flat().filter((each) => typeof each !== 'string'));
    return outcomes.map((outcome) => (typeof outcome === 'string' ? outcome : joined.splice(0, outcome.length)));
  };

  if ('document' in globalThis) return run;
  addEventListener('message', ({ data }: MessageEvent<Batch<Settings>>) => {
    void run(data).then((outcomes) => {
      const buffers = outcomes.flat().flatMap((each) => (typeof each === 'string' ? [] : each.buffer));
      postMessage(outcomes, { transfer: [...new Set(buffers)] });
    }, reportError);
  });
  postMessage('ready');
  return run;
}
