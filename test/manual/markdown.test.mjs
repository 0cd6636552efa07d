// The Markdown as it is read in the repository.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { elementPages } from '../../docs/.vitepress/reference-tables.js';
import { sidebar } from '../../docs/.vitepress/sidebar.js';
import { slugify } from '../../docs/.vitepress/slugify.js';
import { root } from '../package/support.mjs';
import { pages } from './manual.mjs';

const pageAt = (wanted) => pages.find(({ path }) => path === wanted);
const anchorsOf = ({ prose }) => [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) => slugify(title));

test('every link leads to a file and a heading that exist', () => {
  const broken = pages.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(pageAt(target)).includes(anchor));
      })
      .map(([link]) => `${path}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('the sidebar lists every page, and the README every page or its folder', () => {
  const manual = pages.map(({ path }) => path).filter((path) => /^docs\/(?!index|playground)/.test(path));
  const listed = sidebar.flatMap(({ items }) => items.map(({ link }) => `docs${link}.md`));
  assert.deepEqual(new Set(listed), new Set(manual));
  assert.deepEqual(
    manual.filter((path) => !pageAt('README.md').prose.includes(`(${path.split('/', 2).join('/')})`)),
    [],
  );
});

test('no reader can turn the island, which has no underside, to see it from below', () => {
  const scenes = pages
    .flatMap(({ snippets }) => snippets)
    .flatMap(({ code, place }) => code.split('<effect-scene').map((code) => ({ code, place })))
    .filter(({ code }) => code.includes('island.glb'));
  const unlimited = scenes.filter(({ code }) => code.includes('camera-controls') && !/min-elevation="\d/.test(code));
  assert(scenes.length > 3);
  assert.deepEqual(
    unlimited.map(({ place }) => place),
    [],
  );
});

test('the reference tables are current', async () => {
  const stale = (await elementPages()).filter(({ path, text }) => readFileSync(path, 'utf8') !== text);
  assert.equal(stale.map(({ path }) => path).join(', '), '', 'Stale tables: run `npm run docs:tables`.');
});

test('the limits page gives the limits in the source', () => {
  const limits = [...readFileSync(join(root, 'src/dom/tree.ts'), 'utf8').matchAll(/const MAX_\w+ = ([\d_]+)/g)];
  assert.equal(limits.length, 2);
  for (const [, limit] of limits)
    assert(pageAt('docs/limits.md').prose.includes(`| ${limit.replaceAll('_', ',')} `), limit);
});

test('the example of a plugin is the one that the suite runs', () => {
  const example = readFileSync(join(root, 'test/page/return-home.ts'), 'utf8').replace('/src/', '/');
  const page = readFileSync(join(root, 'docs/extending.md'), 'utf8');
  assert(page.replace(/^ {3}/gm, '').includes(example));
});
