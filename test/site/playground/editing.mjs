// The editor, the lists and the keyboard.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open, scratch, site } from '../../package/support.mjs';
import { built } from '../built-site.mjs';
import { plain, row } from './models.mjs';
import { BOX, DESKTOP, PHONE, pictureOf, playground } from './page.mjs';

test('typing keeps the camera and the model, and shows a mistake each time that it is made', async () => {
  const markup =
    '<effect-scene camera-controls shading="unlit"><rim-hover src="models/robot.glb"\n></rim-hover></effect-scene>';
  const { server, page, scene, press, text, drag, pointAt, shows } = await playground(markup);
  const first = await scene();
  await drag(await pointAt(0.1, 0.5), 120);
  await page.mouse.move(0, 0);
  const turned = await pictureOf(await scene());

  await page.click('.cm-line');
  await page.keyboard.press('End');
  await page.keyboard.type(' rim-power="5"');
  await page.keyboard.press('ArrowLeft');
  for (let round = 0; round < 2; round++) {
    for (const key of ['Backspace', 'x']) await page.keyboard.press(key);
    await shows('.pg-problems', 'rim-power="x" is not a number');
    for (const key of ['Backspace', '5']) await page.keyboard.press(key);
    await first.waitForSelector('[rim-power="5"]');
    await page.waitForFunction(() => !document.querySelector('.pg-problems li'));
  }
  await page
    .locator('effect-controls >>> [data-attribute=rim-power] input')
    .filter(({ value }) => value === '5')
    .wait();
  assert(await first.evaluate((scene) => scene.isConnected));
  assert.deepEqual(await pictureOf(first), turned);
  assert.equal(server.requests.filter(({ path }) => path.endsWith('robot.glb')).length, 1);

  // A control's change goes in behind the cursor, which stays where it was.
  await press('Keep this view');
  await page.focus('.cm-content');
  await page.keyboard.type('5');
  assert.match(await text(), /^<effect-scene [^>]* camera-orbit="[-\d. ]+"><.* rim-power="55"\n>/);
});

test('what is typed or pressed in an <effect-source> reaches the HTML, and Undo takes it back', async () => {
  const markup = `<effect-scene shading="unlit">
  <shader-effect shape="box">
    <script type="x-shader">
      void paint(inout Surface s) { s.color = vec3(0, 1, 0); }
    </script>
    <effect-pass></effect-pass>
    <effect-pass name="paint"></effect-pass>
    <effect-source editable></effect-source>
  </shader-effect>
</effect-scene>`;
  const { page, scene, press, text, shows, writes } = await playground(markup);
  const find = async (selector) => (await scene()).waitForSelector(`effect-source >>> ${selector}`);
  await (await find('.cm-line')).click();
  await page.keyboard.press('End');
  // The second comes after the first has been written, and finds the cursor in its place.
  for (const words of [' // one', '</script> two']) {
    // All at once, since a pause between keys would make another step.
    await page.keyboard.sendCharacter(words);
    await writes(words.slice(-3));
  }
  const edited = markup.replace('); }', '); } // one&lt;/script> two');
  assert.equal(await text(), edited);
  await (await find('button.pass')).click();
  assert.equal(await text(), edited.replace('"box"', '"box" show-pass="1"'));
  for (let step = 0; step < 3; step++) await press('Undo');
  assert.equal(await text(), markup);

  // A complaint about a pass ends when the pass is mended.
  await page.locator('.pg-elements ::-p-text(effect-pass)').click();
  await page.locator('.pg-attributes effect-controls >>> [data-attribute=name] input').fill('pant');
  await page.keyboard.press('Enter');
  await shows('.pg-problems', 'Did you mean "paint"?');
  await press('Undo');
  await page.waitForFunction(() => !document.querySelector('.pg-problems li'));
});

test('the keyboard gets from “Add an effect” to its controls, and from the list of elements too', async () => {
  const { page, add, scene, focused, keys, text } = await playground();
  await page.focus('.pg-add');
  await page.keyboard.press('Enter');
  await focused('.pg-menu [value]');
  await page.keyboard.press('Enter');
  await focused('.pg-attributes effect-controls');
  assert.equal((await text()).match(/<\w/g).length, 3);
  await page.focus('.pg-add');
  await keys('Shift', 'Tab');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await focused('.pg-attributes effect-controls');
  assert.equal(await page.$eval('.pg-attributes h2', (title) => title.innerText), '<rim-hover>');
  await add('effect-hotspot');
  await focused('.pg-words input');
  // Its rows are made again once it knows what it animates.
  await add('effect-animate');
  await scene();
  await page.waitForSelector('effect-controls >>> [data-attribute=from] .lil-slider');
  await focused('.pg-attributes effect-controls');
});

test('a tree of 5,000 parts has only its rows in sight, and a search ends with its model', async () => {
  const file = row(['Bolt 0'], () => ({}));
  for (let at = 1; at < 5000; at++) {
    file.json.scenes[0].nodes.push(file.add('nodes', { name: `Bolt ${at}`, mesh: 0, translation: [at * 3, 0, 0] }));
  }
  const folder = scratch({ 'bolts.glb': file.glb(), 'plate.glb': plain([1, 0, 0]) });
  const { page, drop, press, shows } = await playground();
  await drop(join(folder, 'bolts.glb'));
  await shows('.pg-tree', 'Bolt 1');
  await page.focus('.pg-tree');
  for (const key of ['End', 'ArrowUp', 'Space']) await page.keyboard.press(key);
  await shows('.pg-context', 'Bolt 4998');
  assert(await (await page.$('.pg-part[aria-checked=true]')).isIntersectingViewport());
  assert((await page.$$eval('.pg-part', (rows) => rows.length)) < 100);

  await page.type('.pg-parts [type=search]', 'bolt 123');
  await shows('.pg-parts', '11 found');
  await press('Tick them all');
  await shows('.pg-context', '12 parts');
  await page.type('.pg-parts [type=search]', 'x');
  await shows('.pg-parts', 'No part has “bolt 123x”');
  await drop(join(folder, 'plate.glb'));
  await shows('.pg-tree', 'Plate');
  assert.equal(await page.$eval('.pg-parts [type=search]', ({ value }) => value), '');
});

test('on a tablet, no panel reaches into the next', async () => {
  const { page } = await playground();
  await page.setViewport({ width: 960, height: 700 });
  const spilling = await page.$$eval('.pg-toolbar, .pg-tools, .pg-context', (bars) =>
    bars.filter((bar) => bar.scrollWidth > bar.clientWidth).map(({ className }) => className),
  );
  await page.setViewport(DESKTOP);
  assert.deepEqual(spilling, []);
});

test('on a phone it fits, and warnings stay in sight', async () => {
  const { page, tab, shows } = await playground(BOX.replace('teal', 'tael'), PHONE);
  await shows('.pg-problems', 'tael');
  for (const name of ['Elements', 'Parts', 'Steps', 'HTML', 'Attributes']) {
    await tab(name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  }
  const isOnTop = await page.$eval('.pg-problems li', (warning) => {
    scrollTo({ top: 150, behavior: 'instant' });
    const { x, y, width, height } = warning.getBoundingClientRect();
    return scrollY > 0 && document.elementFromPoint(x + width / 2, y + height / 2) === warning;
  });
  assert(isOnTop);
});

test('the controls are fetched by their tag alone, and work under a strict policy', async (t) => {
  const server = await site(t, {
    mounts: { '/': built },
    files: {
      '/strict.html':
        '<!doctype html><script type="module" src="/dist/effect-scene.js"></script><effect-scene><rim-hover id="rim"></rim-hover></effect-scene>',
    },
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  const page = await open(t, `${server.url}/strict.html`);
  await (await page.waitForSelector('effect-scene:defined')).evaluate((scene) => scene.settled());
  assert(!server.requests.some(({ path }) => path.includes('panel')));
  await page.evaluate(() =>
    document.body.prepend(Object.assign(document.createElement('effect-controls'), { for: 'rim' })),
  );
  await (await page.waitForSelector('effect-controls >>> .lil-slider', { visible: true })).tap();
  await page.waitForSelector('#rim[rim-power="4"]');
  assert.deepEqual(page.complaints, []);
  assert.match(readFileSync(join(built, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^lil-gui /m);
});
