import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { minifyGlsl } from './minify-glsl.ts';
import { precompileRegl } from './third-party/regl.ts';
import { readPinned } from './third-party/read-pinned.ts';

const REGL = '\0regl';

const asPublished = (umd: string) =>
  `import { withStandIn } from ${JSON.stringify(normalizePath(resolve('src/gl/stand-in.ts')))};
  const module = {}, exports = {};\n${umd}\nexport default withStandIn(module.exports);`;

/**
 * Resolves `regl` to a build that generates no code at run time, and minifies imported GLSL.
 * Tests ask for `unedited` regl, to show that the product doesn't lean on the edits.
 */
export function reglPlugin({ unedited = false } = {}): Plugin {
  const makeModule = unedited ? asPublished : precompileRegl;
  return {
    name: 'effect-scene:regl',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: ['regl'] } }),
    resolveId: (id) => (id === 'regl' ? REGL : undefined),
    load(id) {
      if (id === REGL) return makeModule(readPinned('regl', 'dist/regl.unchecked.js'));
      if (!id.endsWith('.glsl?raw')) return undefined;
      const path = id.slice(0, -'?raw'.length);
      this.addWatchFile(path);
      return `export default ${JSON.stringify(minifyGlsl(readFileSync(path, 'utf8')))}`;
    },
  };
}
