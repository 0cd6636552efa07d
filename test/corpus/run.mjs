// npm run test:models -- DIR [PATTERN] [--environment FILE.hdr]: draws each model under DIR with dist/ and with
// three.js, on a contact sheet. They are unlit, or lit by the environment, and then samples.mjs adds its own.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';
import { judge } from './judge.mjs';
import { samples } from './samples.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { environment: { type: 'string' } } });
const [folder, pattern = ''] = positionals;
const isLit = !!values.environment;
if (!folder) throw new Error('Usage: npm run test:models -- DIR [PATTERN] [--environment FILE.hdr]');
const locate = (path) => resolve(process.env.INIT_CWD ?? '.', path);
const models = locate(folder);
const paths = readdirSync(models, { recursive: true })
  .map((path) => path.replaceAll(sep, '/'))
  .concat(isLit ? Object.keys(samples) : [])
  .filter((path) => /\.(glb|gltf|stl|obj)$/i.test(path) && new RegExp(pattern, 'i').test(path))
  .sort();
if (!paths.length) throw new Error(`There are no models in ${models}`);

const root = join(import.meta.dirname, '../..');
const out = join(root, '.cache/models');
mkdirSync(out, { recursive: true });
const mounts = {
  '/': import.meta.dirname,
  '/dist/': join(root, 'dist'),
  '/three/': join(root, 'node_modules/three'),
  '/models/': models,
};
const files = Object.fromEntries(Object.entries(samples).map(([path, bytes]) => [`/models/${path}`, bytes]));
if (isLit) files['/environment.hdr'] = readFileSync(locate(values.environment));
const [site, browser] = await Promise.all([serve({ mounts, files }), launch()]);

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const levels = [];
const failed = new Set();
try {
  const page = await browser.newPage();
  page.on('pageerror', (error) => (failed.add('the page'), console.error(error)));
  await page.setViewport({ width: 1980, height: 400 });
  await page.goto(site.url + (isLit ? '/?lit' : ''));
  for (const path of paths) {
    for (const result of await page.evaluate((path) => window.compare(path), path)) {
      const { verdict, reason } = judge(basename(path), result, isLit);
      const likeness = isLit ? `${result.levels?.toFixed(1)} levels apart` : `colours ${percent(result.colors)}`;
      const scores = 'overlap' in result && `outline ${percent(result.overlap)}, ${likeness}`;
      if (scores) levels.push(result.levels);
      const remarks = [scores, result.error, ...result.notes, reason];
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
if (isLit)
  console.log(`The mean difference is ${(levels.reduce((a, b) => a + b, 0) / levels.length).toFixed(1)} levels.`);
process.exitCode = failed.size ? 1 : 0;
