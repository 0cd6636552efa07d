import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const apache = (root: string) => readFileSync(join(root, 'node_modules/typescript/LICENSE.txt'), 'utf8');

/** Code whose npm package carries no licence of its own, or another project's, by a part of its path. */
const passengers = [
  { path: '/draco3dgltf/', title: 'Draco', copyright: 'Copyright The Draco Authors' },
  { path: '/libs/basis/', title: 'Basis Universal', copyright: 'Copyright Binomial LLC' },
];

function noticeFor(file: string, root: string): [title: string, text: string] | undefined {
  const passenger = passengers.find(({ path }) => file.includes(path));
  if (passenger) return [`${passenger.title} (Apache-2.0)`, `${passenger.copyright}\n\n${apache(root)}`];
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replace('\0', ''))?.[0];
  if (!folder) return;
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licenceFile = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!licenceFile) throw new Error(`${name} is bundled but has no licence file: list it in src/build/notices.ts`);
  return [`${name} ${version} (${license})`, readFileSync(join(folder, licenceFile), 'utf8')];
}

/** `collect` notes what a bundle (the main one, or a worker's) takes from packages; `write` ships their licences. */
export function noticesPlugins(root: string) {
  // regl arrives through a plugin of its own, so its path is not always among the modules.
  const files = new Set([join(root, 'node_modules/regl/')]);
  const collect: Plugin = {
    name: 'collect-notices',
    generateBundle(_, bundle) {
      for (const output of Object.values(bundle)) {
        const used = output.type === 'asset' ? output.originalFileNames : output.moduleIds;
        for (const file of used) files.add(file);
      }
    },
  };
  const write: Plugin = {
    name: 'write-notices',
    generateBundle() {
      const notices = new Map([...files].map((file) => noticeFor(file, root)).filter((notice) => !!notice));
      const sections = [...notices].map(([title, text]) => `${title}\n${'='.repeat(title.length)}\n\n${text.trim()}\n`);
      const source = ['effect-scene includes the following software.\n', ...sections.sort()].join('\n\n');
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
    },
  };
  return { collect, write };
}
