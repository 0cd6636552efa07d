// The bundler splits code by file, so the core would carry every gl-matrix function that any on-demand feature calls.
import type { Plugin } from 'vite';

const ON_DEMAND = /\/src\/(features|loaders)\/|\/src\/(scene\/turn|runtime\/pick)\.ts$/;
const COPY = '?copy-for=';

/** Gives each on-demand file a copy of gl-matrix, of which only the functions that it calls are kept, in its chunk. */
export function ownCopiesPlugin(): Plugin {
  return {
    name: 'own-copies',
    enforce: 'pre',
    async resolveId(source, importer = '') {
      const [path, inherited] = importer.split(COPY);
      if (source !== 'gl-matrix' && !path.includes('/gl-matrix/')) return undefined;
      const owner = inherited ?? (ON_DEMAND.test(path) && encodeURIComponent(path.slice(path.lastIndexOf('/src/'))));
      const { id } = (await this.resolve(source, path))!;
      // Its files make scratch vectors as they start, which the bundler would take for side effects.
      return { id: owner ? id + COPY + owner.replace('.ts', '') : id, moduleSideEffects: false };
    },
  };
}
