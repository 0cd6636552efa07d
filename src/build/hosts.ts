import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

/** The plugins for doc sites that run in Node. Each is an export of the package. */
export const hostEntries = (root: string): string[] =>
  ['astro', 'docusaurus'].map((name) => join(root, `src/hosts/${name}.ts`));

/** Adds `dist/hosts/`: those plugins, and the ones for Python and Hugo as they are written. */
export const hostsPlugin = (root: string): Plugin => ({
  name: 'hosts',
  async buildStart() {
    const emit = (name: string, source: string | Uint8Array) =>
      this.emitFile({ type: 'asset', fileName: `hosts/${name}`, source });
    const rolldownOptions = { input: hostEntries(root), output: { chunkFileNames: '[name].js' } };
    const { output } = (await build({
      root,
      configFile: false,
      logLevel: 'warn',
      build: { ssr: true, target: 'node20', write: false, rolldownOptions },
    })) as Rolldown.RolldownOutput;
    for (const file of output) emit(file.fileName, file.type === 'chunk' ? file.code : file.source);
    const folder = join(root, 'src/hosts');
    for (const name of readdirSync(folder)) {
      if (/\.(py|css|json|html)$/.test(name)) emit(name, readFileSync(join(folder, name)));
    }
  },
});
