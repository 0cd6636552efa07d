// Node 20 runs no TypeScript, so the tests bundle what they need of src/shaderlab.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';

const folder = fileURLToPath(new URL('../../src/shaderlab/', import.meta.url));

/** Chunks with all the exports of `files`, the entry first. `readRaw` gives the text for an import with `?raw`. */
export async function bundle(files, { readRaw = (text) => text, ...options } = {}) {
  const plugin = {
    name: 'entry and raw text',
    resolveId: (id, from) => (id === 'entry' ? id : id.endsWith('?raw') ? `${from}/../${id}` : null),
    load(id) {
      if (id === 'entry') return files.map((file) => `export * from ${JSON.stringify(folder + file)};`).join('\n');
      if (!id.endsWith('?raw')) return null;
      const text = readFileSync(new URL(`file://${id.slice(0, -'?raw'.length)}`), 'utf8');
      return { code: `export default ${JSON.stringify(readRaw(text))}`, moduleType: 'js' };
    },
  };
  return (await (await rolldown({ input: 'entry', plugins: [plugin] })).generate(options)).output;
}

/** The exports of `files`, with the whole of Unity's library fetched. */
export async function load(files, options) {
  const [{ code }] = await bundle([...files, 'library/files.ts'], { ...options, codeSplitting: false });
  const exports = await import(`data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=shaderlab.js`)}`);
  await Promise.all(['scriptable', 'readyMade'].map(exports.loadLibrary));
  return exports;
}
