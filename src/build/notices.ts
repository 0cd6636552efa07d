import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

type Notice = [title: string, text: string];

const CHANGED_DECODER =
  'effect-scene changed its JavaScript: it is an ES module, without the parts for Node.js, and compiles no code from text.\n' +
  'Its WebAssembly is unchanged.';

/** Code whose npm package carries no licence of its own, or another project's, by a part of its path. */
function passengers(root: string): Record<string, Notice[]> {
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const decoder = (name: string, owner: string): Notice => [
    `${name} (Apache-2.0)`,
    `Copyright ${owner}\n\n${CHANGED_DECODER}\n\n${read('node_modules/typescript/LICENSE.txt')}`,
  ];
  return {
    '/draco3dgltf/': [decoder('Draco', 'The Draco Authors')],
    '/jpeg-js/lib/decoder': [
      [
        'The decoder of jpeg-js (Apache-2.0)',
        `Copyright 2011 notmasteryet\n\n${read('node_modules/typescript/LICENSE.txt')}`,
      ],
    ],
    '/puppeteer-core/': [
      ['Puppeteer (Apache-2.0)', `Copyright Google Inc.\n\n${read('node_modules/typescript/LICENSE.txt')}`],
    ],
    '/libs/basis/': [
      decoder('Basis Universal', 'Binomial LLC'),
      ['Zstandard, inside Basis Universal (BSD-3-Clause)', read('src/build/third-party/zstandard-licence.txt')],
    ],
  };
}

function noticesFor(file: string, carried: Record<string, Notice[]>): Notice[] {
  const passenger = Object.keys(carried).find((path) => file.includes(path));
  if (passenger) return carried[passenger];
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replace('\0', ''))?.[0];
  if (!folder) return [];
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licenceFile = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!licenceFile) throw new Error(`${name} is bundled but has no licence file: list it in src/build/notices.ts`);
  return [[`${name} ${version} (${license})`, readFileSync(join(folder, licenceFile), 'utf8')]];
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
      const carried = passengers(root);
      const notices = new Map([...files].flatMap((file) => noticesFor(file, carried)));
      const sections = [...notices].map(([title, text]) => `${title}\n${'='.repeat(title.length)}\n\n${text.trim()}\n`);
      const source = ['effect-scene includes the following software.\n', ...sections.sort()].join('\n\n');
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
    },
  };
  return { collect, write };
}
