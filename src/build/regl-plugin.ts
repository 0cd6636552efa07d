import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { minifyGlsl } from './minify-glsl.ts';
import { precompileRegl } from './precompile-regl.ts';

const REGL = '\0regl';

/** Resolves `regl` to a build that generates no code at run time, and minifies imported GLSL. */
export function reglPlugin(): Plugin {
  return {
    name: 'effect-scene:regl',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: ['regl'] } }),
    resolveId: (id) => (id === 'regl' ? REGL : undefined),
    load(id) {
      if (id === REGL) {
        const path = createRequire(`${process.cwd()}/`).resolve('regl/dist/regl.unchecked.js');
        return precompileRegl(readFileSync(path, 'utf8'));
      }
      if (!id.endsWith('.glsl?raw')) return undefined;
      const path = id.slice(0, -'?raw'.length);
      this.addWatchFile(path);
      return `export default ${JSON.stringify(minifyGlsl(readFileSync(path, 'utf8')))}`;
    },
  };
}
