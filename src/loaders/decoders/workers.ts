import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { watchForStall } from '../stalls.ts';

interface Policy {
  createScriptURL(url: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

// It is private to this module, which passes it only our own scripts.
const rules: Policy = { createScriptURL: (url) => url };
let policy: Policy | undefined;

function nextMessage<T>(worker: Worker, signal: AbortSignal): Promise<T> {
  const listening = new AbortController();
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: listening.signal });
    worker.onmessage = ({ data }: MessageEvent<T>) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new LoadError('its worker stopped', 'internal'));
    };
  }).finally(() => listening.abort());
}

/** A worker that ends with `signal`. None where the page's policy allows none, or its script fails or stalls. */
export async function startWorker(script: string, signal: AbortSignal): Promise<Worker | undefined> {
  const url = new URL(script, location.href);
  // A worker must come from the page's own origin, but may import from any.
  const stub =
    url.origin !== origin &&
    URL.createObjectURL(new Blob([`import ${JSON.stringify(url)}`], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  let unwatch = () => {};
  try {
    policy ??= typeof trustedTypes === 'undefined' ? rules : trustedTypes.createPolicy('effect-scene', rules);
    worker = new Worker(policy.createScriptURL(stub || url.href), { type: 'module' });
    const stall = new Promise((_, reject) => (unwatch = watchForStall(reject)));
    await Promise.race([nextMessage(worker, signal), stall]);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => worker!.terminate());
    return worker;
  } catch {
    worker?.terminate();
    return undefined;
  } finally {
    unwatch();
    if (stub) URL.revokeObjectURL(stub);
  }
}

/** Sends a message and gives the reply. The memory behind `given` goes with the message. */
export function ask<Reply>(worker: Worker, message: unknown, given: Bytes[], signal: AbortSignal): Promise<Reply> {
  worker.postMessage(message, [...new Set(given.map(({ buffer }) => buffer))]);
  return nextMessage(worker, signal);
}
