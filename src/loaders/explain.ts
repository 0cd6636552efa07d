// Works out why a file did not load.
import { sleep } from '../util/sleep.ts';
import { droppedName } from './dropped.ts';
import { LoadError } from './errors.ts';
import { identify, refusalOf, WRAPPERS } from './formats.ts';

/** In milliseconds: how long to wait for a request that is only made to explain another. */
const PROBE_TIMEOUT = 5000;
/** In milliseconds. A policy violation is reported in a later task than the failure that it causes. */
const VIOLATION_DELAY = 30;

const blocked = (message: string) => new LoadError(message, 'blocked');
const unreachable = (message: string) => new LoadError(message, 'network');

function explainContent(url: string, bytes: Uint8Array, error: unknown): LoadError {
  if (!bytes.length) return new LoadError('the file is empty');
  const format = identify(bytes, url);
  if (format && WRAPPERS.includes(format)) return refusalOf(format);
  return error instanceof LoadError ? error : explainCrash(error);
}

/** Engines have no error type for a lack of memory, so only their wording tells it from a bug. */
const explainCrash = (error: unknown): LoadError =>
  /allocation|out of memory/i.test(String(error))
    ? new LoadError('the device has too little memory for it', 'limit')
    : new LoadError(
        `the reader crashed (${String(error)}), which is a fault in effect-scene; exporting the file again may avoid it`,
        'internal',
      );

/** A browser gives one error for every failed request, so ask again in a way that tells them apart. */
async function explainRequest(url: string, credentials?: RequestCredentials): Promise<LoadError> {
  const { protocol, origin } = new URL(url);
  if (protocol === 'file:') return blocked('browsers do not let a page read file:// URLs; serve the folder over HTTP');
  if (!/^(https?|blob):/.test(protocol) && protocol !== location.protocol) return blocked('it is not an http(s) URL');

  let violatesPolicy = false;
  const listening = new AbortController();
  const onViolation = (event: SecurityPolicyViolationEvent) => {
    violatesPolicy ||= event.disposition === 'enforce' && url.startsWith(event.blockedURI);
  };
  const timer = setTimeout(() => listening.abort(), PROBE_TIMEOUT);
  document.addEventListener('securitypolicyviolation', onViolation, listening);
  const answer = await fetch(url, { mode: 'no-cors', signal: listening.signal }).catch(() => {});
  await sleep(VIOLATION_DELAY);
  clearTimeout(timer);
  listening.abort();

  const source = protocol === 'blob:' ? protocol : origin;
  if (violatesPolicy) return blocked(`the page's Content-Security-Policy blocks it; allow ${source} in connect-src`);
  if (protocol === 'blob:') return blocked('the blob: URL has been revoked, or belongs to another page');
  if (answer?.type === 'opaque' && !(await allowsReading(url, credentials))) {
    return blocked(
      credentials === 'include'
        ? `its server does not let this site read it with cookies (CORS); it must send "Access-Control-Allow-Origin: ${location.origin}" and "Access-Control-Allow-Credentials: true"`
        : 'its server does not let other sites read it (CORS); it must send an Access-Control-Allow-Origin header',
    );
  }
  if (answer) return unreachable('the download was cut off');
  if (protocol === 'http:' && location.protocol === 'https:') return blocked('an https page may not load from http');
  return unreachable(navigator.onLine ? 'its server could not be reached' : 'the browser is offline');
}

const allowsReading = (url: string, credentials?: RequestCredentials) =>
  fetch(url, { credentials, signal: AbortSignal.timeout(PROBE_TIMEOUT) }).then(
    (response) => (void response.body?.cancel().catch(() => {}), true),
    () => false,
  );

async function explainDownload(url: string, error: unknown, credentials?: RequestCredentials): Promise<LoadError> {
  if (/^data:/i.test(url)) return new LoadError('its base64 text is damaged');
  if (error instanceof RangeError) return explainCrash(error);
  if (!(error instanceof LoadError))
    return explainRequest(url, credentials).catch(() => new LoadError('it is not a valid URL'));
  const isRefused = error.status === 401 || error.status === 403;
  if (isRefused && credentials !== 'include' && !url.startsWith(`${location.origin}/`))
    error.message += '; if it needs a cookie, add crossorigin="use-credentials"';
  return error;
}

/** An error that names the URL and the cause. `bytes` is absent when the download itself failed. */
export async function explain(url: string, error: unknown, bytes?: Uint8Array, credentials?: RequestCredentials) {
  const { message, kind, status } = bytes
    ? explainContent(url, bytes, error)
    : await explainDownload(url, error, credentials);
  const name = /^data:/i.test(url) ? `${url.slice(0, 40)}…` : droppedName(url) || url;
  const sentence = `Could not load ${name}: ${message.replace(/\s+/g, ' ').replace(/\.$/, '')}.`;
  return Object.assign(new LoadError(sentence, kind, { cause: error }), { status });
}
