// Links the bundler's chunks three ways: for other bundlers, for a module script and for a classic script.
//
// A CMS may rename the script or add `?ver=1` to it, so a chunk that imported the core by URL would start a second
// one. Instead the first core to run leaves itself on the global object, under a key that names the build. Chunks
// find it there, and so does any later copy of the script.
import { chunkParameters, classicLoader, EDITOR, moduleLoader, pack } from './chunk-loader.ts';
import type { Bindings, Chunk, References } from './chunk.ts';

/** Where a file is going, and so how it reaches other files. */
interface Target extends References {
  /** A statement that binds another chunk's exports. */
  bind(name: string, bindings: Bindings): string;
}

const HELPERS = 'rolldown-runtime';

const asObject = (bindings: Bindings) => `{${bindings.map(([name, local]) => `${name}:${local}`).join()}}`;
const exportAll = (bindings: Bindings) => `export{${bindings.map(([name, local]) => `${local} as ${name}`).join()}};`;
const takeFrom = (expression: string, bindings: Bindings) => `const ${asObject(bindings)}=${expression};`;
const asScript = (code: string) => `(()=>{"use strict";${code}})()`;

const forBundlers: Target = {
  bind: (name, bindings) =>
    `import{${bindings.map(([name, local]) => `${name} as ${local}`).join()}}from"./${name}.js";`,
  load: (name) => `import("./${name}.js")`,
  base: 'import.meta.url',
  dist: '../',
};

/** Returns the unminified text of every script, by its path in dist/. */
export function link(chunks: Chunk[], hash: string): Record<string, string> {
  const chunk = (wanted: string) => chunks.find(({ name }) => name === wanted)!;
  const [core, index] = [chunk('core'), chunk('index')];
  const others = chunks.filter(({ name }) => name !== 'core' && name !== HELPERS);
  const lazy = others.filter(({ isEntry }) => !isEntry);

  function render(source: Chunk, target: Target): string {
    // Each file takes its own copy of the few helpers that it uses.
    const imports = [...source.imports].map(([name, bindings]) => {
      if (name !== HELPERS) return target.bind(name, bindings);
      const used = chunk(name).exports.filter(([exported]) => bindings.some(([wanted]) => wanted === exported));
      return takeFrom(`(()=>{${chunk(name).body(target)}\nreturn${asObject(used)}})()`, bindings);
    });
    return `${imports.join('')}\n${source.body(target)}\n`;
  }

  /** The lazy chunks that `name` needs at once, each after those that it imports, and so itself last. */
  const closure = (name: string): string[] =>
    lazy.includes(chunk(name)) ? [...new Set([...[...chunk(name).imports.keys()].flatMap(closure), name])] : [];

  // The core's many exports are a list, which spares every page their names.
  const source = core.body(forBundlers);
  const coreExports = core.exports.toSorted(([, a], [, b]) => source.indexOf(` ${a}`) - source.indexOf(` ${b}`));
  const byPlace = (bindings: Bindings): Bindings =>
    bindings.map(([wanted, local]) => [`${coreExports.findIndex(([name]) => name === wanted)}`, local]);

  const forScripts: Target = {
    bind: (name, bindings) =>
      takeFrom(`$chunks[${JSON.stringify(name)}]`, name === 'core' ? byPlace(bindings) : bindings),
    load(name) {
      if (name === 'core') throw new Error('A file of the core is also imported on demand. Import it directly.');
      return `$load(...${JSON.stringify(closure(name))})`;
    },
    base: '$base',
    dist: './',
  };

  const findChunks = `const $chunks=globalThis[Symbol.for("effect-scene ${hash}")]??={};`;
  // Lit's base class extends HTMLElement, which a server lacks.
  const startCore = (target: Target) =>
    `$chunks.core??=(()=>{const{HTMLElement=class{}}=globalThis;${render(core, target)}return[${coreExports.map(([, local]) => local).join()}]})();`;
  const script = (loader: string) => findChunks + loader + startCore(forScripts) + render(index, forScripts);
  const functions = lazy.map((source): [string, string] => [
    source.name,
    `${chunkParameters}=>{${render(source, forScripts)}return${asObject(source.exports)}}`,
  ]);
  const coreNames: Bindings = core.exports.map(([name]) => [name, `$$${name}`]);

  return Object.fromEntries([
    ['effect-scene.js', script(moduleLoader(hash)) + exportAll(index.exports)],
    [
      'effect-scene.classic.js',
      asScript(`${script(classicLoader(hash))}globalThis.effectScene=${asObject(index.exports)}`),
    ],
    [`chunks/all.${hash}.js`, asScript(pack(functions.filter(([name]) => name !== EDITOR)))],
    [`chunks/all.editor.${hash}.js`, asScript(pack(functions.filter(([name]) => name === EDITOR)))],
    ...functions.map(([name, code]) => [`chunks/${name}.${hash}.js`, `export default${code}`]),
    [
      'lib/core.js',
      findChunks + startCore(forBundlers) + takeFrom('$chunks.core', byPlace(coreNames)) + exportAll(coreNames),
    ],
    ...others.map((source) => [`lib/${source.name}.js`, render(source, forBundlers) + exportAll(source.exports)]),
  ]);
}
