// The site runs on the built package, exactly as a user's page does: dist/ is served as it is, not bundled again.
import { cpSync, createReadStream, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const docs = fileURLToPath(new URL('..', import.meta.url));
export const dist = resolve(docs, '..', process.env.EFFECT_SCENE_DIST ?? 'dist');

const types = {
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.txt': 'text/plain',
};

const LIST = 'package-files.json';

/** What a page with the module script may fetch, and the notices that go with it. The playground's zip holds these. */
const listScripts = () =>
  JSON.stringify([
    'dist/effect-scene.js',
    'dist/THIRD-PARTY-NOTICES.txt',
    ...['chunks', 'assets'].flatMap((folder) =>
      readdirSync(join(dist, folder)).map((name) => `dist/${folder}/${name}`),
    ),
  ]);

/** A Vite plugin that serves dist/ at `dist/` under the site's base. */
export const servePackage = () => ({
  name: 'serve-package',
  configureServer({ middlewares, config }) {
    middlewares.use(config.base + LIST, (_, response) => response.end(listScripts()));
    middlewares.use(`${config.base}dist`, (request, response, next) => {
      const file = join(dist, new URL(request.url, 'file:///').pathname);
      const type = types[extname(file)];
      if (!type || !existsSync(file)) return next();
      createReadStream(file).pipe(response.setHeader('content-type', type));
    });
  },
});

/** Copies what a page can ask of dist/ into the built site. */
export function copyPackage(outDir) {
  const forTools = ['lib', 'types', 'cli', 'hosts'].map((folder) => join(dist, folder));
  cpSync(dist, join(outDir, 'dist'), { recursive: true, filter: (path) => !forTools.includes(path) });
  writeFileSync(join(outDir, LIST), listScripts());
}
