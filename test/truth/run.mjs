// npm run test:truth -- [DIR [PATTERN]]: measures dist/ against the path-traced pictures that DIR/views.json lists,
// or against two small cases of its own. It passes with less error on each than a renderer that has no shadows, and at
// most half as much on average. Each of its own cases must be within that half.
import { mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';
import { writeSmallCases } from './small-case.mjs';

const [folder, pattern = ''] = process.argv.slice(2);
const root = join(import.meta.dirname, '../..');
const truth = folder ? resolve(process.env.INIT_CWD ?? '.', folder) : join(root, '.cache/truth/small');
if (!folder) writeSmallCases(truth);
const views = JSON.parse(readFileSync(join(truth, 'views.json'), 'utf8')).filter(({ picture }) =>
  new RegExp(pattern, 'i').test(picture),
);

const sheet = join(root, '.cache/truth.png');
mkdirSync(dirname(sheet), { recursive: true });
// The models may lie beside the folder.
const mounts = { '/': import.meta.dirname, '/dist/': join(root, 'dist'), '/files/': dirname(truth) };
const [site, browser] = await Promise.all([serve({ mounts }), launch()]);

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const [rival, rivalError] = folder ? ['three.js', 'threeError'] : ['unshadowed', 'unshadowedError'];
const report = (name, ours, theirs) =>
  console.log(`${name.padEnd(24)} ours ${ours.toFixed(1).padStart(5)}   ${rival} ${theirs.toFixed(1).padStart(5)}`);
const errors = [];
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1560, height: 300 });
  await page.goto(site.url);
  for (const view of views) {
    errors.push(await page.evaluate((...args) => window.measure(...args), view, `/files/${basename(truth)}/`));
    report(view.picture, errors.at(-1), view[rivalError]);
  }
  await page.screenshot({ path: sheet, fullPage: true });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
const theirs = mean(views.map((view) => view[rivalError]));
report('mean', mean(errors), theirs);
console.log(`Contact sheet: ${sheet}`);
const isEachClose = views.every((view, at) => errors[at] < view[rivalError] * (folder ? 1 : 0.5));
process.exitCode = isEachClose && mean(errors) <= theirs / 2 ? 0 : 1;
