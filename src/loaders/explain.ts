// Works out why a file did not load. It is fetched only once something has failed.
import { droppedName } from './dropped.ts';

const convert = (format: string) => `it is ${format}, which is not supported; export it as GLB`;

/** What people point at by mistake, by how the file starts. */
const MISTAKES: [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer, not the file itself; publish the file that it stands for'],
  [
    /^(ï»¿)?\s*(<\?xml[^>]*>\s*)?(<!--[^]*?-->\s*)*<(!doctype html|html|head|body|meta|script|title)/i,
    'it is an HTML page, such as a share, sign-in or "not found" page; use a direct link to the file',
  ],
  [/^(Kaydara FBX|; FBX)/, convert('an FBX file')],
  [/^BLENDER/, convert('a Blender project')],
  [/^(PXR-USDC|#usda)/, convert('a USD file')],
  [/^PK[^]*\.usd[ac]?/, convert('a USDZ file')],
  [/^PK[^]*(3dmodel|\[Content_Types])/, convert('a 3MF file')],
  [/^ply\s/, convert('a PLY file')],
  [/^ISO-10303/, convert('a STEP file')],
  [/^[^]{0,300}<COLLADA/, convert('a COLLADA file')],
  [/^(PK\p{Cc}|Rar!|7z¼)/u, 'it is a zip or other archive; unpack it and use the file inside'],
  [/^(ÿþ|þÿ)/, 'it is saved as UTF-16; save it as UTF-8'],
  [/^\p{Cc}‹/u, 'it is gzipped, and the server did not send "Content-Encoding: gzip"'],
];

const PICTURE = /^(‰PNG|ÿØÿ|GIF8|BM.{4}\p{Cc}{4}|RIFF.{4}WEBP|.{4}ftypavi)/su;

function explainContent(bytes: Uint8Array, error: unknown): string | undefined {
  if (!bytes.length) return 'the file is empty';
  const head = new TextDecoder('windows-1252').decode(bytes.subarray(0, 2048));
  const mistake = MISTAKES.find(([start]) => start.test(head));
  if (mistake) return mistake[1];
  if (error instanceof DOMException && /^(InvalidState|Encoding)Error/.test(error.name)) {
    return PICTURE.test(head)
      ? 'the picture is cut off or damaged'
      : 'it is not a picture that this browser can read; use PNG, JPEG, WebP or AVIF';
  }
  const crash = explainCrash(error);
  if (!crash && PICTURE.test(head) && !String(error).includes('limit')) return 'it is a picture, not a model';
  return crash;
}

/** Readers refuse a file with a plain `Error`. One of the language's own is a fault of ours, whatever the file holds. */
function explainCrash(error: unknown): string | undefined {
  if (![TypeError, RangeError, ReferenceError, URIError].some((Kind) => error instanceof Kind)) return undefined;
  const { message } = error as Error;
  if (/import|fetch/i.test(message)) return `its reader could not be fetched (${message})`;
  if (/allocation|out of memory/i.test(message)) return 'the device has too little memory for it';
  return `the reader crashed (${String(error)}), which is a fault in effect-scene; exporting the file again may avoid it`;
}

/** A browser gives one error for every failed request, so ask again in a way that tells them apart. */
async function explainRequest(url: string, credentials?: RequestCredentials): Promise<string> {
  const { protocol, origin } = new URL(url);
  if (protocol === 'file:') return 'browsers do not let a page read file:// URLs; serve the folder over HTTP';
  if (!/^(https?|blob):/.test(protocol) && protocol !== location.protocol) return 'it is not an http(s) URL';

  let blocked = false;
  const listening = new AbortController();
  const onViolation = (event: SecurityPolicyViolationEvent) => {
    blocked ||= event.disposition === 'enforce' && url.startsWith(event.blockedURI);
  };
  const timer = setTimeout(() => listening.abort(), 5000);
  document.addEventListener('securitypolicyviolation', onViolation, listening);
  const answer = await fetch(url, {
    mode: 'no-cors',
    signal: listening.signal,
  }).catch(() => {});
  // The violation is reported in a later task than the failure.
  await new Promise((resolve) => setTimeout(resolve, 30));
  clearTimeout(timer);
  listening.abort();

  if (blocked)
    return `the page's Content-Security-Policy blocks it; allow ${protocol === 'blob:' ? protocol : origin} in connect-src`;
  if (protocol === 'blob:') return 'the blob: URL has been revoked, or belongs to another page';
  if (answer?.type === 'opaque' && !(await allowsReading(url, credentials))) {
    return credentials === 'include'
      ? `its server does not let this site read it with cookies (CORS); it must send "Access-Control-Allow-Origin: ${location.origin}" and "Access-Control-Allow-Credentials: true"`
      : 'its server does not let other sites read it (CORS); it must send an Access-Control-Allow-Origin header';
  }
  if (answer) return 'the download was cut off';
  if (protocol === 'http:' && location.protocol === 'https:') return 'an https page may not load from http';
  return navigator.onLine ? 'its server could not be reached' : 'the browser is offline';
}

const allowsReading = (url: string, credentials?: RequestCredentials) =>
  fetch(url, { credentials, signal: AbortSignal.timeout(5000) }).then(
    (response) => (void response.body?.cancel().catch(() => {}), true),
    () => false,
  );

function shorten(url: string): string {
  if (/^data:/i.test(url)) return `${url.slice(0, 40)}…`;
  return droppedName(url) || url;
}

const lacksCookies = (url: string, error: unknown, credentials?: RequestCredentials) =>
  /answered 40[13]/.test(String(error)) && credentials !== 'include' && !url.startsWith(`${location.origin}/`);

/** `bytes` is absent when the download itself failed. */
export async function explain(
  url: string,
  error: unknown,
  bytes?: Uint8Array,
  credentials?: RequestCredentials,
): Promise<string> {
  let cause: string | undefined;
  if (bytes) cause = explainContent(bytes, error);
  else if (/^data:/i.test(url)) cause = 'its base64 text is damaged';
  else if (error instanceof TypeError)
    cause = await explainRequest(url, credentials).catch(() => 'it is not a valid URL');
  cause ??= error instanceof Error ? error.message : String(error);
  if (!bytes && lacksCookies(url, error, credentials))
    cause += '; if it needs a cookie, add crossorigin="use-credentials"';
  return `Could not load ${shorten(url)}: ${cause.replace(/\s+/g, ' ').replace(/\.$/, '')}.`;
}
