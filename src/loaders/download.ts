import { LoadError } from './errors.ts';
import { checkLimit, MAX_FILE_BYTES } from './limits.ts';
import { createSemaphore } from './semaphore.ts';
import { resetStallTimer, watchForStall } from './stalls.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Told of bytes that have just come, and of bytes that have just been announced. */
export type Meter = (received: number, announced: number) => void;

export interface DownloadOptions {
  /** Whether cookies go to other hosts. */
  credentials?: RequestCredentials;
  meter?: Meter;
  /** Given all that has come so far. If it throws, the download fails. */
  onData?: (bytes: Bytes, finalUrl: string) => void;
  /** Told if the download stalls. It goes on all the same. */
  onStall?: (url: string) => void;
}

/** Browsers fail requests when too many are open. */
const acquire = createSemaphore(100);

/** Decoded here because a strict Content-Security-Policy forbids fetching it. */
function readDataUrl(url: string): Bytes {
  const comma = url.indexOf(',');
  // `unescape` gives one character per byte, where `decodeURIComponent` would insist on UTF-8.
  let text = unescape(url.slice(comma + 1));
  if (/;base64$/i.test(url.slice(0, comma))) text = atob(text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Gives the bytes, and the URL that they came from after redirects. */
async function receive(url: string, signal: AbortSignal, options: DownloadOptions): Promise<[Bytes, string]> {
  const { credentials, meter, onData } = options;
  const response = await fetch(url, { signal, credentials });
  const { status, statusText } = response;
  // An app that serves files under its own scheme may give no status.
  if (status > 299)
    throw Object.assign(new LoadError(`the server answered ${status} ${statusText}`.trim(), 'http'), { status });
  const finalUrl = response.redirected ? response.url : url;
  const reader = response.body!.getReader();
  try {
    const announced = Number(response.headers.get('content-length'));
    checkLimit(announced, MAX_FILE_BYTES, 'bytes');
    meter?.(0, announced);
    // Filled in place, so that the file is in memory once. A compressed response outgrows its announced length.
    let bytes = new Uint8Array(announced);
    let length = 0;
    for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) {
      const needed = length + chunk.length;
      if (needed > bytes.length) {
        checkLimit(needed, MAX_FILE_BYTES, 'bytes');
        const larger = new Uint8Array(Math.min(needed * 2, MAX_FILE_BYTES));
        larger.set(bytes);
        bytes = larger;
      }
      bytes.set(chunk, length);
      resetStallTimer();
      meter?.(chunk.length, 0);
      onData?.(bytes.subarray(0, needed), finalUrl);
    }
    return [bytes.subarray(0, length), finalUrl];
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function download(url: string, signal: AbortSignal, options: DownloadOptions): Promise<[Bytes, string]> {
  if (/^data:/i.test(url)) return [readDataUrl(url), url];
  const release = await acquire();
  const unwatch = watchForStall(() => {
    release();
    options.onStall?.(url);
  });
  return receive(url, signal, options).finally(() => {
    unwatch();
    release();
  });
}

/** Downloads a file and reads it. If either fails, it rejects with a `LoadError` that names the URL and the cause. */
export async function loadFile<T>(
  url: string,
  signal: AbortSignal,
  read: (bytes: Bytes, finalUrl: string) => T | Promise<T>,
  options: DownloadOptions = {},
): Promise<T> {
  let file: [Bytes, string] | undefined;
  try {
    file = await download(url, signal, options);
    return await read(...file);
  } catch (error) {
    signal.throwIfAborted();
    // Its explanations are fetched only once something has failed, which needs the network too.
    const { explain } = await import('./explain.ts').catch(() => {
      throw new LoadError(`Could not load ${url}: ${String(error)}`, 'script', { cause: error });
    });
    throw await explain(url, error, file?.[0], options.credentials);
  }
}
