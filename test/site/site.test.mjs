// The built site, under a base path.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open, site } from '../package/support.mjs';
import { BASE, built } from './built-site.mjs';
import { spareTheRenderer } from '../tools/spare.mjs';

test('all that its pages and styles refer to is in it', () => {
  const files = readdirSync(built, { recursive: true }).filter((path) => /\.(html|css)$/.test(path));
  assert(files.length > 20);
  const strays = files.flatMap((path) => {
    const text = readFileSync(join(built, path), 'utf8');
    const references = path.endsWith('.css') ? /url\(["']?(?!data:)([^"')]+)/g : /<[a-z][^<>]* (?:src|href)="([^"]+)"/g;
    return [...text.matchAll(references)]
      .filter(([tag, reference]) => {
        const { host, pathname } = new URL(reference, `http://site.invalid${BASE}${path}`);
        if (host !== 'site.invalid') return !tag.startsWith('<a ');
        return !pathname.startsWith(BASE) || !existsSync(join(built, pathname.slice(BASE.length)));
      })
      .map(([, reference]) => `${path}: ${reference}`);
  });
  assert.deepEqual(strays, []);
});

test('a reader gets from the front page, by search, to sliders and the playground, on one host', async (t) => {
  // A request to any other host would break this policy, and the browser would complain of it.
  const policy = "default-src 'self' 'unsafe-inline' data: blob:";
  const server = await site(t, { mounts: { [BASE]: built }, headers: { 'content-security-policy': policy } });
  const page = await open(t, 'about:blank');
  page.setDefaultTimeout(240_000);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.setViewport({ width: 390, height: 800 });
  await page.evaluateOnNewDocument(spareTheRenderer);
  await page.goto(server.url + BASE);

  const hero = await page.waitForSelector('.hero effect-scene:defined');
  await hero.evaluate((scene) => scene.settled());
  const five = ['xray-view', 'depth-fade-mesh', 'height-gradient', 'rim-hover', 'lava-scroll'];
  for (const tag of five) assert(await hero.$(`${tag}:defined`), tag);
  assert((await hero.$eval('lava-scroll', ({ partNames }) => partNames)).includes('River'));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  // Its buttons keep off a small picture, and can still be pressed.
  const isClear = await (
    await hero.waitForSelector('>>> [part~=pause]')
  ).evaluate((button) => {
    button.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { x, y, width, height } = button.getBoundingClientRect();
    const root = button.getRootNode();
    const pressed = root.elementFromPoint(x + width / 2, y + height / 2);
    return y >= root.host.getBoundingClientRect().bottom && button.contains(pressed);
  });
  assert(isClear);

  // A click is lost if it comes before hydration.
  await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
  await page.locator('#local-search button').click();
  await page.locator('#localsearch-input').fill('xray-view');
  await page.locator('a.result[href*="elements/xray-view.html#xray-view"]').click();
  await page.waitForSelector('.example effect-controls:defined');

  // What the reader sets reaches the source, and the playground.
  const source = () => page.$eval('.example code', (code) => code.textContent);
  const written = await source();
  await page.locator('.example > effect-controls >>> [data-attribute=occlusion-color] [type=text]').fill('teal');
  await page.waitForFunction(() => document.querySelector('.example mark')?.textContent === 'occlusion-color="teal"');
  assert.equal(await source(), written.replace(/occlusion-color="\w+"/, 'occlusion-color="teal"'));
  await page.locator('.example-edit').click();
  await page.waitForFunction(() =>
    document.querySelector('.cm-content')?.textContent.includes('occlusion-color="teal"'),
  );

  // Back, and then the playground's own link, finds the work.
  await page.goBack();
  // The menu closes when a page arrives.
  await page.waitForSelector('.example');
  await page.locator('.VPNavBarHamburger').click();
  await page.locator('.VPNavScreen a[href$="playground.html"]').click();
  await page.waitForFunction(() =>
    document.querySelector('.cm-content')?.textContent.includes('occlusion-color="teal"'),
  );

  assert.deepEqual(page.complaints, []);
  assert.deepEqual(
    server.requests.filter(({ status }) => status === 404),
    [],
  );
});
