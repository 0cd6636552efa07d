// Writes everything that the benchmark needs into one folder: the runner, our build, the peers and the models.
import { existsSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, loadConfigFromFile } from 'vite';
import { KINDS, modelOfKind } from './models/kinds.mjs';
import { withTexture } from './models/small.mjs';

const here = import.meta.dirname;
const root = join(here, '../..');
const samples = join(root, 'docs/public/models');
const cache = join(root, '.cache/bench-models');

const copies = {
  'probe.js': 'test/bench/pages/probe.js',
  models: 'docs/public/models',
  'peers/xeokit.js': 'node_modules/@xeokit/xeokit-sdk/dist/xeokit-sdk.min.es.js',
  'peers/model-viewer.min.js': 'node_modules/@google/model-viewer/dist/model-viewer.min.js',
  'decoders/meshopt_decoder.js': 'node_modules/meshoptimizer/meshopt_decoder.cjs',
  'decoders/basis': 'node_modules/three/examples/jsm/libs/basis',
  'decoders/draco': 'node_modules/three/examples/jsm/libs/draco/gltf',
};

function bundle(input, outDir, entryFileNames, { options, ...config } = {}) {
  const rolldownOptions = { input, preserveEntrySignatures: 'strict', output: { entryFileNames } };
  return build({
    root,
    base: './',
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    ...config,
    build: { outDir, emptyOutDir: false, modulePreload: false, target: 'es2023', rolldownOptions, ...options },
  });
}

/** Our source with its names intact, for profiles. It takes the plugins that serving takes, and none that package. */
async function buildReadable(outDir) {
  const { config } = await loadConfigFromFile({ command: 'serve', mode: 'production' }, undefined, root);
  const { plugins } = config;
  const options = { minify: false, assetsInlineLimit: 0 };
  await bundle('elements/index.ts', outDir, 'effect-scene.js', { plugins, worker: { format: 'es' }, options });
}

/** Encoding them takes a minute, so they are kept. Delete the cache after changing how they are made. */
async function packKinds(folder, quick) {
  await mkdir(cache, { recursive: true });
  for (const kind of Object.keys(KINDS)) {
    const name = `${kind}${quick ? '-quick' : ''}.glb`;
    if (!existsSync(join(cache, name))) await writeFile(join(cache, name), await modelOfKind(kind, samples, quick));
    await cp(join(cache, name), join(folder, name));
  }
}

export async function pack(folder, { readable, quick }) {
  const site = join(folder, 'site');
  for (const built of ['dist', 'readable', 'pages']) await rm(join(site, built), { recursive: true, force: true });
  await build({ root, logLevel: 'error', build: { outDir: join(site, 'dist') } });
  for (const unused of ['lib', 'types']) await rm(join(site, 'dist', unused), { recursive: true });
  if (readable) await buildReadable(join(site, 'readable'));
  // One at a time, so that each page has only its own code, in one file.
  for (const page of ['ours', 'viewer', 'three', 'xeokit', 'floor', 'three-start']) {
    await bundle(join(here, `pages/${page}.js`), join(site, 'pages'), '[name].js');
  }
  await bundle(join(here, 'main.mjs'), folder, 'bench.mjs', { ssr: { noExternal: true }, options: { ssr: true } });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }\n');
  for (const [to, from] of Object.entries(copies)) await cp(join(root, from), join(site, to), { recursive: true });
  await writeFile(join(site, 'models/textured.glb'), await withTexture(join(site, 'models/robot.glb')));
  await packKinds(join(site, 'models'), true);
  if (!quick) await packKinds(join(site, 'models'), false);
}
