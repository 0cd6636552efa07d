import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { minify } from 'terser';
import { minifySync, normalizePath, type Plugin, type Rolldown } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { parseChunk } from './chunk.ts';
import { link } from './link.ts';

const target = manifest.browserslist.map((browser) => browser.replace(' ', ''));

/** Files that would each be a chunk too small to be worth a request, by the chunk that they share. The compiler has a budget of its own. */
const GROUPS = {
  vectors: ['gl-matrix/esm/vec3'],
  models: ['loaders/(read-model|list|failures|gltf/transform)', 'math/points', 'model/animated-material'],
  images: ['loaders/(decode-image|image-codec)'],
  formats: ['loaders/(formats|svg)'],
  rotations: ['gl-matrix/esm/(mat3|quat)'],
  vertices: ['loaders/(welder|pick-vertices|origin|surface|flaws)'],
  decoders: ['decoders/(draco|ktx2|meshopt|pool|workers)'],
  layers: ['materials/(anisotropy|clearcoat|iridescence|sheen|specular)'],
  buttons: ['dom/(buttons|drop-click)', 'pause/pause-button'],
  readback: ['gl/(read-pixels|gpu-finished)', 'render/unpremultiplied'],
  keyboard: ['keyboard/[\\w-]+'],
  slowness: ['progress/progress-bar', 'governor/governor'],
  compiler: ['shaderlab/lab/compile'],
  advice: ['advice/[\\w-]+'],
  names: ['names/name-check', 'focus/focus-parts', 'scene/check-selectors', 'util/nearest-names'],
  helpers: [
    'dom/(companion-element|linked|page-order|reader-changes)',
    'scene/(scene-effect|turn)',
    'elements/effect-control',
    'util/(latest|length-writer)',
    'runtime/projection',
  ],
};

/** Has Chromium compile a script whole while it downloads. That nearly halves the time of the first shader. */
const COMPILE_AHEAD = '//# allFunctionsCalledOnLoad\n';

/** Every page waits for the two scripts, and terser takes a further 1% off what the bundler's minifier leaves. */
async function minified(fileName: string, source: string): Promise<string> {
  const isClassic = fileName.endsWith('.classic.js');
  const isScript = fileName.startsWith('effect-scene.');
  const module = !isClassic && !fileName.startsWith('chunks/');
  const { code, errors } = minifySync(fileName, source, { module, compress: { target }, mangle: !isScript });
  if (errors.length) throw new Error(`${fileName}: ${errors[0].message}`);
  if (!isScript) return code;
  const further = await minify(code, {
    module,
    ecma: 2020,
    // Inlining a function at its one call site would allocate a closure on each call.
    compress: { passes: 2, reduce_funcs: false, unsafe_arrows: true, keep_fargs: false },
    // A classic script is decoded in its page's encoding, whatever that is.
    format: { comments: false, ascii_only: isClassic },
  });
  // The names that the first minifier gives compress better, but it cannot keep to ASCII.
  return isClassic ? further.code! : minifySync(fileName, further.code!, { module, compress: { target } }).code;
}

/** gzip looks back only 32 kB, so files that share words stand together. regl's file comes just before the first. */
const FOLDER_ORDER = 'util gl loaders math model scene effect render runtime dom'.split(' ');

/** Puts a chunk's files in that order, as far as each can still follow those that it imports. */
function inFolderOrder(context: Rolldown.PluginContext, code: string, { modules }: Rolldown.RenderedChunk): string {
  const ids = Object.keys(modules).filter((id) => modules[id].code);
  const seen = new Set<string>();
  const ordered: string[] = [];
  const add = (id: string) => {
    if (seen.has(id)) return;
    seen.add(id);
    // A file that only re-exports is not in the chunk, though what it imports may be.
    context.getModuleInfo(id)?.importedIds.forEach(add);
    if (modules[id]) ordered.push(id);
  };
  for (const folder of FOLDER_ORDER) ids.filter((id) => id.includes(`/src/${folder}/`)).forEach(add);
  ids.forEach(add);
  const textOf = (list: string[]) => list.flatMap((id) => modules[id].code || []).join('\n');
  if (!code.includes(textOf(ids))) throw new Error("Can't find the files in the core's chunk");
  return code.replace(textOf(ids), () => textOf(ordered));
}

/** Splits the code into one core and on-demand chunks, and writes them as link.ts links them. */
export function bundlePlugin(root: string, banner: string): Plugin {
  const index = normalizePath(join(root, 'elements/index.ts'));
  let core: readonly string[] = [];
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
          treeshake: {
            // Importing `lit` would bring in its templates, and a file that re-exports ours all of those, used or not.
            moduleSideEffects: [
              { test: /[\\/]node_modules[\\/](lit(-html|-element)?|gl-matrix)[\\/]/, sideEffects: false },
              { test: /[\\/]src[\\/].*\.ts$/, sideEffects: false },
            ],
          },
          optimization: { inlineConst: true },
          preserveEntrySignatures: 'strict',
          output: {
            entryFileNames: 'lib/[name].js',
            chunkFileNames: 'lib/[name].js',
            assetFileNames: 'assets/[name]-[hash][extname]',
            codeSplitting: {
              groups: [
                // In the middle of the script, it would part our code by more than gzip can look back.
                { name: 'regl', test: /regl\.min\.js$/, priority: 2 },
                { name: 'core', test: (id) => core.includes(id), priority: 1 },
                ...Object.entries(GROUPS).map(([name, files]) => ({
                  name,
                  test: RegExp(`/(${files.join('|')})\\.[jt]s$`),
                })),
              ],
            },
          },
        },
      },
    }),
    buildEnd() {
      // A group takes with it all that its files use.
      core = this.getModuleInfo(index)!.importedIds;
    },
    renderChunk(code, chunk) {
      return chunk.name === 'core' ? inFolderOrder(this, code, chunk) : undefined;
    },
    generateBundle: {
      order: 'post',
      async handler(_, bundle) {
        const outputs = Object.values(bundle).filter((output) => output.type === 'chunk');
        const chunks = outputs.map(parseChunk);
        const everything = outputs.map((output) => output.code).sort();
        const hash = createHash('sha256').update(everything.join()).digest('hex').slice(0, 8);
        for (const output of outputs) delete bundle[output.fileName];
        for (const worker of Object.values(bundle)) {
          if (worker.type !== 'asset' || !worker.fileName.endsWith('.js')) continue;
          worker.source = await minified(worker.fileName, worker.source.toString());
        }
        for (const [fileName, source] of Object.entries(link(chunks, hash))) {
          const signed = fileName.startsWith('effect-scene.') || fileName === 'lib/core.js';
          this.emitFile({
            type: 'asset',
            fileName,
            source:
              (signed ? banner : fileName.startsWith('chunks/compiler.') ? COMPILE_AHEAD : '') +
              (await minified(fileName, source)),
          });
        }
      },
    },
  };
}
