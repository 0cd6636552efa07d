// Node 20 runs no TypeScript, so the tests bundle what they need of src/shaderlab.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';

const folder = fileURLToPath(new URL('../../src/shaderlab/', import.meta.url));

/** One module's code with all the exports of `files`. `readRaw` gives the text for an import with `?raw`. */
export async function bundle(files, { readRaw = (text) => text, minify = false } = {}) {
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
  const { output } = await (await rolldown({ input: 'entry', plugins: [plugin] })).generate({ minify });
  return output[0].code;
}

export const importCode = (code) =>
  import(`data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=shaderlab.js`)}`);

export const load = async (...files) => importCode(await bundle(files));
