/** Pairs of an exported name and the local name that it goes by. */
export type Bindings = [exported: string, local: string][];

/** One of the bundler's output files, taken apart so that it can be linked in more than one way. */
export interface Chunk {
  name: string;
  imports: Map<string, Bindings>;
  exports: Bindings;
  body: string;
}

const importLine = /^import (?:\{(.*)\} from )?"\.\/(.+)\.js";$/gm;
const exportLine = /^export \{(.*?)\}(?: from "\.\/(.+)\.js")?;$/gm;
// Vite wraps each asset's URL in a second one, which hides it from the next bundler.
const wrappedUrl = /new URL\(\s*(?:\/\*.*?\*\/\s*)?(new URL\("[^"]+", import\.meta\.url\))\.href,[^)]*\)/g;

const aliases = (list = '') =>
  [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, from, to]) => [from, to ?? from]);

/** Reads the bundler's unminified output, which has each import and export on a line of its own. */
export function parseChunk(name: string, code: string): Chunk {
  const imports = new Map<string, Bindings>();
  const exports: Bindings = [];
  const addImports = (from: string, pairs: string[][]) =>
    imports.set(from, [...(imports.get(from) ?? []), ...(pairs as Bindings)]);
  const body = code
    .replace(wrappedUrl, '$1')
    .replace(importLine, (_, list: string | undefined, from: string) => (addImports(from, aliases(list)), ''))
    .replace(exportLine, (_, list: string, from?: string) => {
      for (const [local, exported] of aliases(list)) {
        if (from) addImports(from, [[local, `$${exported}`]]);
        exports.push([exported, from ? `$${exported}` : local]);
      }
      return '';
    });
  return { name, imports, exports, body };
}

export const asObject = (bindings: Bindings) => `{${bindings.map(([name, local]) => `${name}:${local}`).join()}}`;

export const importFrom = (url: string, bindings: Bindings) =>
  `import{${bindings.map(([name, local]) => `${name} as ${local}`).join()}}from"${url}";`;

export const exportAll = (bindings: Bindings) =>
  `export{${bindings.map(([name, local]) => `${local} as ${name}`).join()}};`;

export const takeFrom = (expression: string, bindings: Bindings) =>
  bindings.length ? `const ${asObject(bindings)}=${expression};` : `${expression};`;

/** Replaces each `import()` of another chunk by what `load` writes for that chunk's name. */
export const replaceLoads = (body: string, load: (name: string) => string) =>
  body.replace(/\bimport\("\.\/([^"]+)\.js"\)/g, (_, name: string) => load(name));
