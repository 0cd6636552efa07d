// Links the bundler's chunks three ways: for other bundlers, for a module script and for a classic script.
//
// A CMS may rename the script or add `?ver=1` to it, so a chunk that imported the core by URL would start a second
// one. Instead the first core to run leaves itself on the global object, under a key that names the build. Chunks
// find it there, and so does any later copy of the script.
import { raceIfStalled } from '../util/retry.ts';
import { createLoader } from './chunk-loader.ts';
import type { Bindings, Chunk, References } from './chunk.ts';

const quote = (text: string) => JSON.stringify(text);
const asObject = (bindings: Bindings) => `{${bindings.map(([name, local]) => `${name}:${local}`).join()}}`;
const exportAll = (bindings: Bindings) => `export{${bindings.map(([name, local]) => `${local} as ${name}`).join()}};`;

const forBundlers: References = {
  bind: (name, bindings) =>
    `import{${bindings.map(([name, local]) => `${name} as ${local}`).join()}}from"./${name}.js";`,
  load: (name) => `import("./${name}.js")`,
  base: 'import.meta.url',
  dist: '../',
};

/** Returns the unminified text of every script, by its path in dist/. */
export function link(all: Chunk[], hash: string): Record<string, string> {
  const chunks = new Map(all.map((chunk) => [chunk.name, chunk]));
  const [core, index] = [chunks.get('core')!, chunks.get('index')!];
  /** The chunks that one needs at once, each after those that it imports, and so itself last. */
  const closure = (chunk: Chunk): Chunk[] => [
    ...new Set([...[...chunk.imports.keys()].flatMap((name) => closure(chunks.get(name)!)), chunk]),
  ];
  // The bundler's few helpers are not worth a request.
  const inScript = [chunks.get('regl')!, chunks.get('rolldown-runtime')!, core];
  const isFetched = (chunk: Chunk) => !chunk.isEntry && !inScript.includes(chunk);

  const forScripts: References = {
    bind: (name, bindings) => `const ${asObject(bindings)}=$chunks[${quote(name)}];`,
    load(name) {
      const needed = closure(chunks.get(name)!).filter(isFetched);
      if (!needed.length) throw new Error('A file of the core is also imported on demand. Import it directly.');
      return `$load(${needed.map(({ name }) => quote(name)).join()})`;
    },
    base: '$base',
    dist: './',
  };

  const shared = `globalThis[Symbol.for("effect-scene ${hash}")]`;
  const findShared = `const $shared=${shared}??={code:{},chunks:{}},$chunks=$shared.chunks;`;
  const asFunctionBody = (chunk: Chunk, to: References) => `${chunk.body(to)}\nreturn${asObject(chunk.exports)}`;
  // Lit's base class extends HTMLElement, which a server lacks.
  const runOnce = (chunk: Chunk, code: string) =>
    `$chunks[${quote(chunk.name)}]??=(()=>{const{HTMLElement=class{}}=globalThis;${code}})();`;
  const withImports = (chunk: Chunk, to: References, code: string) =>
    [...chunk.imports].map(([name, bindings]) => to.bind(name, bindings)).join('') + code;
  const linked = (chunk: Chunk) => withImports(chunk, forScripts, asFunctionBody(chunk, forScripts));

  const script = (base: string, isClassic: boolean) =>
    `${findShared}const $base=${base},` +
    `$load=(${createLoader.toString()})($shared,$base,"${hash}",${isClassic},${raceIfStalled.toString()});` +
    inScript.map((chunk) => runOnce(chunk, linked(chunk))).join('') +
    withImports(index, forScripts, index.body(forScripts));
  const classic = script('document.currentScript?.src||location.href', true);

  const files: Record<string, string> = {
    'effect-scene.js': script('import.meta.url', false) + exportAll(index.exports),
    'effect-scene.classic.js': `(()=>{"use strict";${classic};globalThis.effectScene=${asObject(index.exports)}})()`,
  };
  for (const chunk of all.filter(isFetched)) {
    files[`chunks/${chunk.name}.${hash}.js`] =
      `"use strict";${shared}.code[${quote(chunk.name)}]=($chunks,$load,$base)=>{${linked(chunk)}}`;
  }
  for (const chunk of all) {
    // The core runs once here too, so a bundle shares it with a script on the same page.
    const exports: Bindings = chunk === core ? core.exports.map(([name]) => [name, `$$${name}`]) : chunk.exports;
    const code =
      chunk === core
        ? findShared + runOnce(core, asFunctionBody(core, forBundlers)) + forScripts.bind('core', exports)
        : chunk.body(forBundlers);
    files[`lib/${chunk.name}.js`] = withImports(chunk, forBundlers, `${code}\n${exportAll(exports)}`);
  }
  return files;
}
