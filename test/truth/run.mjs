// npm run test:truth -- DIR [PATTERN]: measures dist/ against the path-traced pictures that DIR/views.json lists.
import { mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';

const [folder, pattern = ''] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npm run test:truth -- DIR [PATTERN]');
const truth = resolve(process.env.INIT_CWD ?? '.', folder);
const views = JSON.parse(readFileSync(join(truth, 'views.json'), 'utf8')).filter(({ picture }) =>
  new RegExp(pattern, 'i').test(picture),
);

const root = join(import.meta.dirname, '../..');
const sheet = join(root, '.cache/truth.png');
mkdirSync(dirname(sheet), { recursive: true });
// The models may lie beside the folder.
const mounts = { '/': import.meta.dirname, '/dist/': join(root, 'dist'), '/files/': dirname(truth) };
const [site, browser] = await Promise.all([serve({ mounts }), launch()]);

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const report = (name, ours, theirs) =>
  console.log(`${name.padEnd(24)} ours ${ours.toFixed(1).padStart(5)}   three.js ${theirs.toFixed(1).padStart(5)}`);
const errors = [];
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1560, height: 300 });
  await page.goto(site.url);
  for (const view of views) {
    errors.push(await page.evaluate((...args) => window.measure(...args), view, `/files/${basename(truth)}/`));
    report(view.picture, errors.at(-1), view.threeError);
  }
  await page.screenshot({ path: sheet, fullPage: true });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
const theirs = mean(views.map(({ threeError }) => threeError));
report('mean', mean(errors), theirs);
console.log(`Contact sheet: ${sheet}`);
process.exitCode = mean(errors) <= theirs / 2 ? 0 : 1;
