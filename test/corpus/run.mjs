// npm run test:models -- DIR [PATTERN]: draws every model under DIR beside three.js, and writes a contact sheet.
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { build } from 'vite';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';

const MIN_OVERLAP = 0.95;
const MIN_COLORS = 0.9;

/** Files that three.js draws wrongly. They are drawn and scored, but only an error of ours fails them. */
const THREE_IS_WRONG = {
  'concave_polygon.obj': 'three.js cuts every face into a fan, which fills the hole in this concave one',
};

const [folder, pattern = ''] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npm run test:models -- DIR [PATTERN]');
const models = resolve(process.env.INIT_CWD ?? '.', folder);
const paths = readdirSync(models, { recursive: true })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.(glb|gltf|stl|obj)$/i.test(path) && new RegExp(pattern, 'i').test(path))
  .sort();
if (!paths.length) throw new Error(`There are no models in ${models}`);

const root = join(import.meta.dirname, '../..');
const out = join(root, '.cache/models');
mkdirSync(out, { recursive: true });
await build({ root, logLevel: 'warn', build: { outDir: join(out, 'dist') } });
const mounts = {
  '/': import.meta.dirname,
  '/dist/': join(out, 'dist'),
  '/three/': join(root, 'node_modules/three'),
  '/models/': models,
};
const [site, browser] = await Promise.all([serve({ mounts }), launch()]);

function judge(path, { error, overlap, colors }) {
  // With nothing to compare, a clear error may be the right answer.
  if (overlap === undefined) return 'alone';
  if (error) return 'FAIL';
  if (overlap >= MIN_OVERLAP && colors >= MIN_COLORS) return 'ok';
  return basename(path) in THREE_IS_WRONG ? 'differs' : 'FAIL';
}

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const failed = new Set();
try {
  const page = await browser.newPage();
  page.on('pageerror', (error) => (failed.add('the page'), console.error(error)));
  await page.setViewport({ width: 1980, height: 400 });
  await page.goto(site.url);
  for (const path of paths) {
    for (const result of await page.evaluate((path) => window.compare(path), path)) {
      const verdict = judge(path, result);
      const scores = verdict !== 'alone' && `outline ${percent(result.overlap)}, colours ${percent(result.colors)}`;
      const remarks = [scores, result.error, ...result.notes, verdict === 'differs' && THREE_IS_WRONG[basename(path)]];
      const text = `${path}, ${result.pose}: ${remarks.filter(Boolean).join('; ')}`;
      console.log(verdict.padEnd(8) + text);
      await page.evaluate((...args) => window.caption(...args), result.figure, text, verdict);
      if (verdict === 'FAIL') failed.add(path);
    }
  }
  await page.screenshot({ path: join(out, 'contact-sheet.png'), fullPage: true });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
console.log(`\n${paths.length} models, ${failed.size} failed. Contact sheet: ${join(out, 'contact-sheet.png')}`);
process.exitCode = failed.size ? 1 : 0;
