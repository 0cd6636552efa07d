import type { Bytes } from '../download.ts';

/** `wasm` comes with the first job only. */
export type Decode<Settings> = (bytes: Bytes, settings: Settings, wasm?: Bytes) => Promise<Bytes[]>;

export type Reply = { results: Bytes[] } | { error: string };

/** Makes a decoder answer messages, when its module runs as a worker. */
export function serve<Settings>(decode: Decode<Settings>): void {
  if ('document' in globalThis) return;
  addEventListener('message', ({ data }: MessageEvent<Parameters<Decode<Settings>>>) => {
    decode(...data).then(
      (results) => postMessage({ results }, { transfer: results.map((result) => result.buffer) }),
      (error) => postMessage({ error: String(error) }),
    );
  });
  postMessage('ready');
}
