import type createRegl from 'regl';
import { adaptRegl } from '../gl/adapter.ts';
import { createCommands, type DrawProps, type Target } from '../gl/commands.ts';

// regl writes JavaScript for each command and compiles it with `Function`, which a strict Content-Security-Policy
// forbids. Here the page's commands are made once without a GPU, and what regl wrote becomes part of the bundle.

const COMPILE_CALL = 'Function.apply(null, linkedNames.concat(src))';

/** Runs in the page too, so it must stand alone. */
function fingerprint(source: string): number {
  let hash = 0;
  for (let index = 0; index < source.length; index++) hash = (hash * 31 + source.charCodeAt(index)) | 0;
  return hash;
}

function replaceOnce(source: string, from: string, to: string): string {
  const pieces = source.split(from);
  if (pieces.length !== 2) throw new Error(`regl's source has changed: expected one "${from}"`);
  return pieces.join(to);
}

/** The function body of regl's UMD file, which returns the library. */
function unwrap(umd: string): string {
  return umd.slice(umd.indexOf("'use strict';"), umd.lastIndexOf('})));'));
}

/** Every function that regl generates for the page's commands, by the fingerprint of its source. */
function generatedFunctions(library: string): Map<number, string> {
  const functions = new Map<number, string>();
  const record = (names: string[], source: string) => {
    functions.set(fingerprint(source), `function(${names.join()}){${source}}`);
    if (source.includes('"body":')) return () => ({ body() {} });
    // oxlint-disable-next-line no-implied-eval -- this is the build, where it is allowed
    return Function(...names, source);
  };
  // oxlint-disable-next-line no-implied-eval
  const regl = Function('record', replaceOnce(library, COMPILE_CALL, 'record(linkedNames, src)'))(record);
  const { draw } = createCommands(adaptRegl(regl as typeof createRegl, undefined, () => ({})));

  // The body of a draw is generated on its first use.
  draw.call({} as Target, { programKey: '1' } as DrawProps);
  return functions;
}

/** Turns regl's unchecked build into a module that looks its generated functions up in a table. */
export function precompileRegl(umd: string): string {
  // No command is called with a list of props, so that third of the generated code is left out.
  const library = replaceOnce(unwrap(umd), '    emitBatchProc(env, args)\n', '');
  const table = [...generatedFunctions(library)].map(([key, code]) => `"${key}":${code}`);
  return `
    const fingerprint = ${fingerprint.toString()};
    const table = {${table.join(',\n')}};
    function precompiled(source) {
      const found = table[fingerprint(source)];
      if (!found) throw new Error('regl generated a function that the build did not');
      return found;
    }
    export default /* @__PURE__ */ (function () {${replaceOnce(library, COMPILE_CALL, 'precompiled(src)')}})();`;
}
