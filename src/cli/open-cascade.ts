import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { peerDependencies } from '../../package.json' with { type: 'json' };
import { LoadError } from '../loaders/errors.ts';
import type { Kernel, StartKernel } from '../convert/step/kernel.ts';

const PACKAGE = '@bitbybit-dev/occt';
const VERSION = peerDependencies[PACKAGE];

/** Looks beside effect-scene, and then in the present project, which is elsewhere under npx or a global install. */
async function findPackage(): Promise<string> {
  let found = '';
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      const manifest = createRequire(from).resolve(`${PACKAGE}/package.json`);
      const { version } = JSON.parse(await readFile(manifest, 'utf8')) as { version: string };
      if (version === VERSION) return dirname(manifest);
      found = `, and the one installed is ${version}`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  throw new LoadError(
    `STEP needs Open CASCADE (LGPL), which is a separate package${found}. Install it with:\n\n` +
      `  npm install --save-dev --save-exact ${PACKAGE}@${VERSION}\n`,
  );
}

export const startKernel: StartKernel = async (settings) => {
  const folder = join(await findPackage(), 'bitbybit-dev-occt');
  const script: { default(options: { module: object }): Promise<Kernel> } = await import(
    /* @vite-ignore */ pathToFileURL(join(folder, 'node.js')).href
  );
  // Left to find its WebAssembly, it would try to fetch a path.
  return script.default({
    module: { ...settings, wasmBinary: await readFile(join(folder, 'bitbybit-dev-occt.wasm')) },
  });
};
