import type { Converted, OnProgress, UpAxis } from './conversion.ts';
import type { StepReply, StepRequest } from './step-worker.ts';

export interface ConvertOptions {
  /** Stops the work at once, and rejects with its reason. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** The file's up axis. By default, the usual one of the program that wrote it. */
  up?: UpAxis;
}

/**
 * Converts a STEP file to a GLB in a worker of its own, whose end frees Open CASCADE's memory.
 * An error's message continues "Could not convert FILE: ".
 */
export async function convertStep(file: Blob, { signal, onProgress, up }: ConvertOptions = {}): Promise<Converted> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./step-worker.ts', import.meta.url), { type: 'module' });
  const listening = new AbortController();
  return new Promise<Converted>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: listening.signal });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || 'the converter could not be loaded'));
    };
    worker.onmessage = ({ data }: MessageEvent<StepReply>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('converted' in data) resolve(data.converted);
      else reject(new Error(data.failure));
    };
    worker.postMessage({ file, up } satisfies StepRequest);
  }).finally(() => {
    listening.abort();
    worker.terminate();
  });
}
