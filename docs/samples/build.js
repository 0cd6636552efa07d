// Writes the sample models: `npm run samples`, or `npm run samples -- robot` for one.
import { writeFile } from 'node:fs/promises';
import { toGlb } from './glb.js';

const asked = process.argv.slice(2);
for (const name of asked.length ? asked : ['robot', 'engine', 'island', 'planet', 'headphones']) {
  const bytes = await toGlb(await import(`./${name}.js`));
  await writeFile(new URL(`../public/models/${name}.glb`, import.meta.url), bytes);
  console.log(`${name}.glb: ${bytes.length} bytes`);
}
