// Writes the sample models and pictures: `npm run samples`, or `npm run samples -- robot` for one.
import { writeFile } from 'node:fs/promises';
import { toGlb } from './glb.js';
import { pictures } from './pictures.js';

const asked = process.argv.slice(2);
for (const name of asked.length
  ? asked
  : ['robot', 'engine', 'island', 'planet', 'headphones', ...Object.keys(pictures)]) {
  const file = pictures[name] ? name : `${name}.glb`;
  const bytes = pictures[name]?.() ?? (await toGlb(await import(`./${name}.js`)));
  await writeFile(new URL(`../public/models/${file}`, import.meta.url), bytes);
  console.log(`${file}: ${bytes.length} bytes`);
}
