// The code with which the module and classic scripts fetch their chunks.
//
// A chunk is a function from the chunks that it needs to its own exports. None imports another, because a browser
// remembers a failed import for as long as the page lives: only a URL that we choose can be asked for afresh.

/** What each chunk is given: the exports of all that have run, by name; the loader; and the script's URL. */
export const chunkParameters = '($chunks,$load,$base)';

/** Milliseconds after which a chunk that has not come is asked for again, beside the first request. */
const PATIENCE = 5000;

/** Defines `$load(...names)`, which fetches chunks side by side, runs them in order, and gives the last's exports. */
const loader = (hash: string, fetchChunk: string) => `
  const $failures = {};
  const $url = (name) =>
    new URL("chunks/" + name + ".${hash}.js" + ($failures[name] ? "?retry=" + $failures[name] : ""), $base).href;
  const $import = (name, tries = ($failures[name] ?? 0) + 1) => new Promise((resolve, reject) => {
    const timer = setTimeout(() => ($failures[name] = tries, $import(name).then(resolve, reject)), ${PATIENCE} * tries);
    import($url(name)).finally(() => clearTimeout(timer)).then((chunk) => resolve(chunk.default), (error) => ($failures[name] = tries, reject(error)));
  });
  const $load = async (...names) => {
    const fetched = await Promise.all(names.map((name) => $chunks[name] ?? ${fetchChunk}));
    return names.map((name, at) => $chunks[name] ??= fetched[at]${chunkParameters}).pop();
  };`;

export const moduleLoader = (hash: string) => `const $base = import.meta.url;${loader(hash, '$import(name)')}`;

/** The chunk that holds CodeMirror. It is as large as all the others, and few pages need it. */
export const EDITOR = 'code-editor';

/**
 * Modules can't be imported from disk, nor from another origin that sends no CORS headers. A script element can be,
 * so there the classic script takes every chunk from one more classic script, the pack. The editor has a pack
 * of its own.
 */
export const classicLoader = (hash: string) => `
  const $base = document.currentScript?.src || location.href;
  const $packs = {};
  const $unpack = (name, pack = name === "${EDITOR}" ? "all.editor" : "all") => ($packs[pack] ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: $url(pack), onload: () => resolve(script.chunks) });
    script.onerror = () => reject(new TypeError("Failed to fetch " + script.src), $packs[pack] = null);
    document.head.append(script);
  })).then((chunks) => chunks[name]);
  ${loader(hash, '($packs.all || $base.startsWith("file:") ? $unpack(name) : $import(name).catch(() => $unpack(name)))')}`;

export const pack = (chunks: [name: string, code: string][]) =>
  `document.currentScript.chunks={${chunks.map(([name, code]) => `${JSON.stringify(name)}:${code}`).join()}}`;
