// No tab destroys another's work.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../../package/support.mjs';
import { spareTheRenderer } from '../../tools/spare.mjs';
import { plain } from './models.mjs';
import { BOX, drive, firstVisit, linkTo, PATIENCE, pictureOf } from './page.mjs';

/** Another tab of the same browser. A duplicated one starts with a copy of its original's `sessionStorage`. */
async function newTab(first, hash = '', storage = {}) {
  const page = await first.page.browserContext().newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(first.page.viewport());
  await page.evaluateOnNewDocument(spareTheRenderer);
  await page.evaluateOnNewDocument(
    (storage) => sessionStorage.length || Object.assign(sessionStorage, storage),
    storage,
  );
  await page.goto(first.url + hash);
  await page.waitForSelector('.cm-content');
  return drive(page);
}

async function prepend({ page, keys }, words) {
  await page.bringToFront();
  await page.focus('.cm-content');
  await keys('Control', 'Home');
  await page.keyboard.sendCharacter(words);
}

async function reload({ page, scene, text }) {
  await page.bringToFront();
  await page.reload();
  await scene();
  return text();
}

const storedTexts = ({ page }) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith('effect-scene-draft:'))
      .map((key) => JSON.parse(localStorage[key]))
      .map(({ steps, at }) => steps[at].text)
      .sort(),
  );

test('a tab and its duplicate each keep their own work, and reloads add no drafts', async (t) => {
  const first = await firstVisit(t);
  await prepend(first, 'a');
  const second = await newTab(first, '', await first.page.evaluate(() => ({ ...sessionStorage })));
  await prepend(first, 'b');
  await prepend(second, 'c');
  assert.deepEqual([await reload(first), await reload(second)], [`ba${BOX}`, `ca${BOX}`]);
  assert.deepEqual(await storedTexts(second), [`ba${BOX}`, `ca${BOX}`]);
});

test('an open tab keeps its draft and its files, however many tabs come and go', async (t) => {
  const first = await firstVisit(t);
  await first.drop(join(scratch({ 'red.glb': plain([1, 0, 0]) }), 'red.glb'));
  await first.tells('Opened red.glb');
  const mine = await first.text();
  await first.page.evaluate(() => {
    for (let at = 1; at <= 20; at++) {
      const draft = { version: 1, savedAt: Date.now() + at, at: 0, steps: [{ text: `Closed ${at}`, drops: [] }] };
      localStorage[`effect-scene-draft:${at}`] = JSON.stringify(draft);
    }
  });
  const other = await newTab(first, linkTo(BOX));
  const texts = await storedTexts(other);
  assert(texts.includes(mine) && texts.includes('Closed 19') && !texts.includes('Closed 1'), texts.join());
  await other.page.close();
  assert.equal(await reload(first), mine);
  assert.deepEqual((await pictureOf(await first.scene())).middle, [255, 0, 0, 255]);
});

test('files are kept after the browser has closed the database, or emptied it', async (t) => {
  const first = await firstVisit(t);
  const { page, drop, tells, scene } = first;
  const folder = scratch({ 'red.glb': plain([1, 0, 0]), 'green.glb': plain([0, 1, 0]) });
  await drop(join(folder, 'red.glb'));
  await tells('Opened red.glb');
  // This closes every connection by force.
  const driver = await page.createCDPSession();
  await driver.send('Storage.clearDataForOrigin', { origin: first.server.url, storageTypes: 'indexeddb' });
  await drop(join(folder, 'green.glb'));
  await tells('Opened green.glb');
  await reload(first);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 255, 0, 255]);
  await first.press('Undo');
  assert.deepEqual((await pictureOf(await scene())).middle, [255, 0, 0, 255]);
});
