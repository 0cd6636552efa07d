// The code with which the module and classic scripts fetch their chunks. The build copies `createLoader` into them as
// text, so it can use nothing from outside itself.
//
// No chunk imports another, because a browser remembers a failed import for as long as the page lives: only a URL
// that we choose can be asked for afresh. When to ask again is for src/util/retry.ts to say.
import type { raceIfStalled } from '../util/retry.ts';

/** Gives the exports of the last of these chunks. They are fetched side by side, and run in order. */
type Load = (...names: string[]) => Promise<unknown>;

/** What all copies of one build on a page share. */
interface Shared {
  /** A chunk's file only leaves its code here, so it works as a module and as a classic script alike. */
  code: Record<string, (chunks: Shared['chunks'], load: Load, base: string) => unknown>;
  /** The exports of each chunk that has run. */
  chunks: Record<string, unknown>;
}

/** `base` is the script's own URL, and `hash` ends the names of its chunks. */
export function createLoader(
  { code, chunks }: Shared,
  base: string,
  hash: string,
  isClassic: boolean,
  race: typeof raceIfStalled,
): Load {
  /** By chunk, the number of its last attempt, from 0. */
  const attempts: Record<string, number> = {};
  /** By chunk, the request under way, which everything that needs it shares. */
  const requests: Record<string, Promise<unknown> | undefined> = {};
  /** A module can't be imported from disk, nor from an origin that sends no CORS headers. A script element can. */
  let needsElements = isClassic && base.startsWith('file:');

  const addScript = (src: string) =>
    new Promise((onload, reject) => {
      const onerror = () => reject(new TypeError(`Failed to fetch ${src}`));
      // Without `charset`, it would be read in the page's encoding.
      document.head.append(Object.assign(document.createElement('script'), { src, charset: 'utf-8', onload, onerror }));
    });

  async function request(url: string): Promise<unknown> {
    if (needsElements) return addScript(url);
    // An import comes first, since Trusted Types forbid the element.
    return import(url).catch(async (error: unknown) => {
      if (!isClassic) throw error;
      await addScript(url);
      needsElements = true;
    });
  }

  function nextUrl(name: string): string {
    const attempt = (attempts[name] = (attempts[name] ?? -1) + 1);
    return new URL(`chunks/${name}.${hash}.js${attempt ? `?retry=${attempt}` : ''}`, base).href;
  }

  const fetchChunk = (name: string) =>
    (requests[name] ??= race(() => request(nextUrl(name))).finally(() => (requests[name] = undefined)));

  return async function load(...names) {
    await Promise.all(names.filter((name) => !code[name]).map(fetchChunk));
    return names.map((name) => (chunks[name] ??= code[name](chunks, load, base))).pop();
  };
}
