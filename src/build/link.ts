// Links the bundler's chunks three ways: for other bundlers, for a module script and for a classic script.
//
// A CMS may rename the script or add `?ver=1` to it, so a chunk that imported the core by URL would start a second
// one. Instead the first core to run leaves itself on the global object, under a key that names the build. Chunks
// find it there, and so does any later copy of the script.
import { asObject, exportAll, importFrom, replaceLoads, takeFrom, type Bindings, type Chunk } from './chunk.ts';

/** Where a file is going, and so how it reaches other files. */
interface Target {
  /** A statement that binds another chunk's exports. */
  bind(name: string, bindings: Bindings): string;
  /** An expression that loads another chunk on demand. */
  load(name: string, importer: Chunk): string;
  /** Adjusts references to `../assets/`. */
  relocate?(body: string): string;
}

const helpers = 'rolldown-runtime';

/** Returns the unminified text of every script, by its path in dist/. */
export function link(chunks: Map<string, Chunk>, entries: Set<string>, hash: string): Record<string, string> {
  const chunk = (name: string) => chunks.get(name)!;
  const [core, index] = [chunk('core'), chunk('index')];
  const lazy = [...chunks.values()].filter(({ name }) => !entries.has(name) && name !== 'core' && name !== helpers);
  const runningCore = `globalThis[Symbol.for("effect-scene ${hash}")]`;
  const fileOf = (name: string) => `${name}.${hash}.js`;

  function render(source: Chunk, target: Target): string {
    // Each file takes its own copy of the few helpers that it uses.
    const imports = [...source.imports].map(([name, bindings]) => {
      if (name !== helpers) return target.bind(name, bindings);
      const used = chunk(name).exports.filter(([exported]) => bindings.some(([wanted]) => wanted === exported));
      return takeFrom(`(()=>{${chunk(name).body}\nreturn${asObject(used)}})()`, bindings);
    });
    const body = replaceLoads(source.body, (name) => target.load(name, source));
    return `${imports.join('')}\n${target.relocate?.(body) ?? body}\n`;
  }

  // Lit's base class extends HTMLElement, which a server lacks.
  const startCore = (target: Target) =>
    `(${runningCore}??=(()=>{const{HTMLElement=class{}}=globalThis;${render(core, target)}return${asObject(core.exports)}})())`;

  /** The lazy chunks that `name` needs at once, itself first. */
  const closure = (name: string): string[] =>
    lazy.includes(chunk(name)) ? [...new Set([name, ...[...chunk(name).imports.keys()].flatMap(closure)])] : [];

  /** Asks for a chunk and for all that it imports side by side, so that no request waits on another. */
  const loadWith = (request: (name: string) => string) => (name: string, importer: Chunk) => {
    if (name === 'core') return `Promise.resolve().then(()=>${runningCore})`;
    const loaded = closure(importer.name);
    const requests = [name, ...closure(name).filter((other) => other !== name && !loaded.includes(other))].map(request);
    return requests.length > 1 ? `Promise.all([${requests.join()}]).then(all=>all[0])` : requests[0];
  };

  const bundled: Target = {
    bind: (name, bindings) => importFrom(`./${name}.js`, bindings),
    load: (name) => `import("./${name}.js")`,
  };
  const onDemand: Target = {
    bind: (name, bindings) =>
      name === 'core' ? takeFrom(runningCore, bindings) : importFrom(`./${fileOf(name)}`, bindings),
    load: loadWith((name) => `import("./${fileOf(name)}")`),
  };
  const module: Target = {
    bind: (_, bindings) => takeFrom(startCore(module), bindings),
    load: loadWith((name) => `import("./chunks/${fileOf(name)}")`),
    relocate: (body) => body.replaceAll('"../assets/', '"./assets/'),
  };
  const classic: Target = {
    bind: (_, bindings) => takeFrom(startCore(classic), bindings),
    load: loadWith((name) => `$load("${name}")`),
    relocate: (body) => module.relocate!(body).replaceAll('import.meta.url', '$base'),
  };
  const packed: Target = {
    bind: (name, bindings) => takeFrom(name === 'core' ? runningCore : `await $load("${name}")`, bindings),
    load: loadWith((name) => `$load("${name}")`),
    relocate: (body) => body.replaceAll('import.meta.url', '$base'),
  };

  // Modules can't be imported from disk, nor from another origin that sends no CORS headers. A script element can,
  // so there the classic script takes every chunk from one more classic script.
  const classicLoader = `
    const $base = document.currentScript?.src || location.href;
    const $url = (name) => new URL("chunks/" + name + ".${hash}.js", $base).href;
    let $pack;
    const $unpack = (name) => ($pack ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: $url("all"), onload: () => resolve(script.load) });
      script.onerror = () => reject(new TypeError("Failed to fetch " + script.src), $pack = null);
      document.head.append(script);
    })).then((load) => load(name));
    const $load = (name) => $pack || $base.startsWith("file:") ? $unpack(name) : import($url(name)).catch(() => $unpack(name));`;
  const pack = `
    const $base = document.currentScript.src, $loaded = {};
    const $load = document.currentScript.load = (name) => $loaded[name] ??= $factories[name]();
    const $factories = {${lazy.map((source) => `async "${source.name}"(){${render(source, packed)}return${asObject(source.exports)}}`).join()}};`;

  const asModule = (source: Chunk, target: Target) => render(source, target) + exportAll(source.exports);
  const asScript = (code: string) => `(()=>{"use strict";${code}})()`;
  const coreNames: Bindings = core.exports.map(([name]) => [name, `$${name}`]);
  return Object.fromEntries([
    ['effect-scene.js', asModule(index, module)],
    [
      'effect-scene.classic.js',
      asScript(`${classicLoader}${render(index, classic)}globalThis.effectScene=${asObject(index.exports)}`),
    ],
    [`chunks/${fileOf('all')}`, asScript(pack)],
    ...lazy.map((source) => [`chunks/${fileOf(source.name)}`, asModule(source, onDemand)]),
    ['lib/core.js', takeFrom(startCore(bundled), coreNames) + exportAll(coreNames)],
    ...[...[...entries].map(chunk), ...lazy].map((source) => [`lib/${source.name}.js`, asModule(source, bundled)]),
  ]);
}
