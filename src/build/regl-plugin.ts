// regl writes JavaScript for each command and compiles it with `Function`, which a strict Content-Security-Policy
// forbids. So the build runs regl on our commands and records what it compiles. On the page, the name `Function` is
// bound around regl's untouched file to a look-up in that record.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { recordCode } from './regl-code.ts';

/** Draws the built-in passes. */
const UNCHECKED = 'regl/dist/regl.min.js';
/** For `defineDrawing()`, whose authors need regl's error messages. It generates its code on the page. */
const CHECKED = 'regl';

/** Each file's stand-in: a global name, which minifiers leave alone. The file replaces it once they have run. */
const PLACEHOLDERS = { [UNCHECKED]: 'PUBLISHED_REGL_UNCHECKED', [CHECKED]: 'PUBLISHED_REGL_CHECKED' };

/** A function that runs the file as CommonJS. `define` is bound so that no host's bundler takes it for AMD. */
function wrapped(id: string): string {
  const file = readFileSync(createRequire(`${process.cwd()}/`).resolve(id), 'utf8');
  return `(function(Function,module,exports,define){${file}\n})`;
}

function loadInNode(compile: unknown) {
  const module = { exports: undefined as never };
  // oxlint-disable-next-line no-implied-eval -- no policy holds in the build
  Function(`return ${wrapped(UNCHECKED)}`)()(compile, module, {});
  return module.exports;
}

/** `run` is the wrapped file, or its placeholder. */
const moduleFor = (id: string, run: string) => `
    const commonJs = {};
  ${run}(${id === CHECKED ? 'Function' : '(...parts) => recorded[parts.at(-1).length]'}, commonJs, {});
${id === CHECKED ? '' : recordCode(loadInNode)}
  export default commonJs.exports;`;

/** Serves regl's files as ES modules, and puts them into the bundle byte for byte. */
export function reglPlugins(): Plugin[] {
  let isBuild = false;
  const modules: Plugin = {
    name: 'effect-scene:regl',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: [CHECKED, UNCHECKED] } }),
    configResolved: ({ command }) => void (isBuild = command === 'build'),
    resolveId: (id) => (Object.hasOwn(PLACEHOLDERS, id) ? `\0${id}` : undefined),
    load(resolved) {
      const id = resolved.slice(1) as keyof typeof PLACEHOLDERS;
      return Object.hasOwn(PLACEHOLDERS, id) ? moduleFor(id, isBuild ? PLACEHOLDERS[id] : wrapped(id)) : undefined;
    },
  };
  const files: Plugin = {
    name: 'effect-scene:regl-files',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const insert = (code: string) =>
          Object.entries(PLACEHOLDERS).reduce((text, [id, name]) => text.replaceAll(name, () => wrapped(id)), code);
        for (const output of Object.values(bundle)) {
          if (output.type === 'chunk') output.code = insert(output.code);
          else if (output.fileName.endsWith('.js') && typeof output.source === 'string')
            output.source = insert(output.source);
        }
      },
    },
  };
  return [modules, files];
}
