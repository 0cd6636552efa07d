import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { minify } from 'terser';
import { minifySync, normalizePath, type Plugin, type Rolldown } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { parseChunk, type Chunk } from './chunk.ts';
import { link } from './link.ts';

const target = manifest.browserslist.map((browser) => browser.replace(' ', ''));

/** The scripts that pages wait for go through two minifiers, since each finds savings that the other misses. */
async function squeeze(fileName: string, source: string) {
  const module = !/\.classic\.js$|\/all\./.test(fileName);
  const once = /^(lib|assets)\/|-worker\.|editor\./.test(fileName);
  const first = minifySync(fileName, source, { module, compress: { target }, mangle: once });
  if (first.errors.length) throw new Error(`${fileName}: ${first.errors[0].message}`);
  if (once) return first.code;
  const { code } = await minify(first.code, {
    module,
    ecma: 2020,
    // Inlining a function at its one call site would allocate a closure on each call.
    compress: !fileName.includes('/all.') && { passes: 2, reduce_funcs: false },
    // A classic script is decoded in its page's encoding, whatever that is.
    format: { comments: false, ascii_only: !module },
  });
  return module ? minifySync(fileName, code!, { module, compress: { target } }).code : code!;
}

/** Chunks copy each other's exports when they start, so they would not see one change. */
function refuseMutableExports(output: Rolldown.OutputChunk, { exports }: Chunk, context: Rolldown.PluginContext) {
  // The bundler adds `$1` to a name that two modules use.
  const shared = new Set(exports.map(([, local]) => local.split('$')[0]));
  for (const id of output.moduleIds.filter((id) => !id.includes('node_modules'))) {
    for (const node of context.parse(context.getModuleInfo(id)?.code ?? '').body) {
      const declaration = node.type === 'ExportNamedDeclaration' ? node.declaration : undefined;
      if (declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'let') continue;
      for (const { id: variable } of declaration.declarations) {
        if (variable.type !== 'Identifier' || !shared.has(variable.name)) continue;
        context.error(
          `${id}: \`export let ${variable.name}\` is used by another chunk. Export a function or an object.`,
        );
      }
    }
  }
}

/** Splits the code into one core and on-demand chunks, and writes them as link.ts links them. */
export function bundlePlugin(root: string, banner: string): Plugin {
  const index = normalizePath(join(root, 'elements/index.ts'));
  const core = new Set<string>();
  return {
    name: 'bundle',
    config: () => ({
      base: './',
      publicDir: false,
      // Drops libraries' branches for Node, whose imports a bundler downstream would try to resolve.
      define: { 'typeof process': '"undefined"' },
      worker: { format: 'es' },
      build: {
        target,
        minify: false,
        reportCompressedSize: false,
        // A library gets no preload helper. Its assets become data URLs unless imported with `?url&no-inline`.
        lib: { entry: index, formats: ['es'] },
        rolldownOptions: {
          checks: { pluginTimings: false },
          // Importing `lit` would bring in its templates, used or not.
          treeshake: {
            moduleSideEffects: [{ test: /[\\/]node_modules[\\/]lit(-html|-element)?[\\/]/, sideEffects: false }],
          },
          // Or the core would carry the limits that only other chunks check.
          optimization: { inlineConst: true },
          preserveEntrySignatures: 'strict',
          output: {
            entryFileNames: 'lib/[name].js',
            chunkFileNames: 'lib/[name].js',
            assetFileNames: 'assets/[name]-[hash][extname]',
            codeSplitting: {
              groups: [
                { name: 'core', test: (id) => core.has(id), priority: 1 },
                // Every model needs these. As one request, they leave a server's six connections enough for the rest.
                { name: 'models', test: /\/src\/loaders\/read-model\.ts$/ },
              ],
            },
          },
        },
      },
    }),
    buildEnd() {
      const visit = (id: string) => {
        for (const imported of this.getModuleInfo(id)?.importedIds ?? []) {
          if (!core.has(imported) && core.add(imported)) visit(imported);
        }
      };
      visit(index);
    },
    generateBundle: {
      order: 'post',
      async handler(_, bundle) {
        const outputs = Object.values(bundle).filter((output) => output.type === 'chunk');
        const chunks = outputs.map(parseChunk);
        outputs.forEach((output, at) => refuseMutableExports(output, chunks[at], this));
        const everything = outputs.map((output) => output.code).sort();
        const hash = createHash('sha256').update(everything.join()).digest('hex').slice(0, 8);
        for (const output of outputs) delete bundle[output.fileName];
        for (const worker of Object.values(bundle)) {
          if (worker.type !== 'asset' || !worker.fileName.endsWith('.js')) continue;
          worker.source = await squeeze(worker.fileName, worker.source.toString());
        }
        for (const [fileName, source] of Object.entries(link(chunks, hash))) {
          const signed = fileName.startsWith('effect-scene.') || fileName === 'lib/core.js';
          this.emitFile({
            type: 'asset',
            fileName,
            source: (signed ? banner : '') + (await squeeze(fileName, source)),
          });
        }
      },
    },
  };
}
