import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { build, type Plugin, type Rolldown } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import type { Element } from './describe.ts';
import { noticesPlugins } from './notices.ts';

/** A zip's dates start in 1980. A fixed one gives the same bytes for the same source. */
const DATE = new Date(2000, 0);

/** The block's script for the editor, and the licences of what it carries. */
async function buildEditor(root: string): Promise<[string, string | Uint8Array][]> {
  const { collect, write } = noticesPlugins(root);
  const [{ output }] = (await build({
    root,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [collect, write],
    build: {
      write: false,
      lib: {
        entry: join(root, 'src/wordpress/editor/index.ts'),
        formats: ['iife'],
        name: 'editor',
        fileName: () => 'editor.js',
      },
      rolldownOptions: { checks: { pluginTimings: false } },
    },
  })) as Rolldown.RolldownOutput[];
  return output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source]);
}

/** Packs src/wordpress/ with what a page needs of `dist`, as the zip that WordPress installs. */
export async function packWordPress(root: string, dist: string): Promise<void> {
  const files = new Map(await buildEditor(root));
  const source = join(root, 'src/wordpress/plugin');
  for (const name of readdirSync(source)) {
    files.set(name, readFileSync(join(source, name), 'utf8').replaceAll('%VERSION%', manifest.version));
  }
  files.set('LICENSE', readFileSync(join(root, 'LICENSE')));

  const onDemand = ['chunks', 'assets'].flatMap((folder) =>
    readdirSync(join(dist, folder)).map((name) => `${folder}/${name}`),
  );
  for (const path of ['effect-scene.classic.js', 'custom-elements.json', 'THIRD-PARTY-NOTICES.txt', ...onDemand]) {
    files.set(`dist/${path}`, readFileSync(join(dist, path)));
  }
  // PHP reads this for each page with a scene, so it gets the names alone.
  const { modules } = JSON.parse(readFileSync(join(dist, 'custom-elements.json'), 'utf8')) as {
    modules: { declarations: Element[] }[];
  };
  const names = modules.map(({ declarations: [{ tagName, attributes }] }) => [
    tagName,
    attributes.map(({ name }) => name),
  ]);
  files.set('attributes.json', JSON.stringify(Object.fromEntries(names)));

  const entries = [...files].map(([path, content]) => [`effect-scene/${path}`, Buffer.from(content)]);
  writeFileSync(join(dist, 'effect-scene-wordpress.zip'), zipSync(Object.fromEntries(entries), { mtime: DATE }));
}

/** Runs last, since it takes the manifest too. package.json keeps the zip out of the npm package. */
export const wordpressPlugin = (root: string): Plugin => ({
  name: 'wordpress',
  writeBundle: { order: 'post', sequential: true, handler: ({ dir }) => packWordPress(root, dir!) },
});
