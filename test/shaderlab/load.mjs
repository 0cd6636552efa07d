// Node 20 runs no TypeScript, so the tests bundle what they need of src/shaderlab.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';

const folder = fileURLToPath(new URL('../../src/shaderlab/', import.meta.url));

/** The exports of `files`, with all of Unity's library fetched. `readRaw` gives the text for an import with `?raw`. */
export async function load(files, { readRaw = (text) => text } = {}) {
  const entry = [...files, 'library/files.ts'].map((file) => `export * from ${JSON.stringify(folder + file)};`);
  const plugin = {
    name: 'entry and raw text',
    resolveId: (id, from) => (id === 'entry' ? id : id.endsWith('?raw') ? join(dirname(from), id) : null),
    load(id) {
      if (id === 'entry') return entry.join('\n');
      if (!id.endsWith('?raw')) return null;
      const text = readFileSync(id.slice(0, -'?raw'.length), 'utf8');
      return { code: `export default ${JSON.stringify(readRaw(text))}`, moduleType: 'js' };
    },
  };
  const bundle = await rolldown({ input: 'entry', plugins: [plugin] });
  const { code } = (await bundle.generate({ codeSplitting: false })).output[0];
  const exports = await import(`data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=shaderlab.js`)}`);
  await Promise.all(['scriptable', 'readyMade'].map(exports.loadLibrary));
  return exports;
}
