// A shared link holds its markup after the `#`, so no server sees it: `#v1.` and the markup's UTF-8, as a zlib
// stream, in base64url. Links that people have saved must keep opening, so a change of format takes a new version.
import { strFromU8, strToU8, zlibSync } from 'fflate';

const VERSION = 1;
/** Of the markup. The longest example is about a hundredth of this. */
export const MAX_LINK_BYTES = 500_000;

const tooLarge = () => new Error(`A link can hold at most ${MAX_LINK_BYTES / 1000} kB of HTML, and this is more.`);
const damaged = () => new Error('This link is damaged, perhaps cut short when it was sent. Ask for it again.');

/** What follows the playground's address to open it on `markup`, `#` included. It works in Node too. */
export function playgroundHash(markup: string): string {
  const bytes = strToU8(markup);
  if (bytes.length > MAX_LINK_BYTES) throw tooLarge();
  const base64 = btoa(strFromU8(zlibSync(bytes, { level: 9 }), true));
  return `#v${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** The markup in a link's hash, not yet sanitised; `undefined` if the hash is an ordinary anchor. */
export async function readHash(hash: string): Promise<string | undefined> {
  // Punctuation after it belongs to the sentence that it was pasted from.
  const [, version, data] = /^#v(\d+)(?:\.|$)(.*)/s.exec(hash.replace(/[.,;:!?)\]]{1,4}$/, '')) ?? [];
  if (!version) return undefined;
  if (+version !== VERSION) {
    throw new Error(`This link has format version ${version.slice(0, 9)}, and this playground reads only ${VERSION}.`);
  }
  if (data.length > MAX_LINK_BYTES * 2) throw tooLarge();

  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_LINK_BYTES) throw tooLarge();
      output.enqueue(chunk);
    },
  });
  try {
    // Mail programs fold long lines, and `atob` skips white space.
    const bytes = strToU8(atob(decodeURIComponent(data).replaceAll('-', '+').replaceAll('_', '/')), true);
    const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('deflate'));
    return await new Response(stream.pipeThrough(limit)).text();
  } catch {
    throw size > MAX_LINK_BYTES ? tooLarge() : damaged();
  }
}
