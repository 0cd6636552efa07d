// No work is lost: to a change, a reload, another page or another tab.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../../package/support.mjs';
import { plain } from './models.mjs';
import { BOX, drive, firstVisit, linkTo, PATIENCE, PHONE, pictureOf, playground } from './page.mjs';

test('every change is one step of Undo and Redo, wherever it is made', async (t) => {
  const markup = `<effect-scene shading="unlit">
  <rim-hover shape="box"><effect-controls controls="active"></effect-controls></rim-hover>
  <effect-mesh shape="box" position="2 0 0"></effect-mesh>
</effect-scene>`;
  const { page, scene, text, keys, press, drag } = await firstVisit(t, linkTo(markup));
  const control = (selector) =>
    page.waitForSelector(`.pg-attributes effect-controls >>> ${selector}`, { visible: true });
  const changes = [
    async () => {
      await page
        .locator('.pg-attributes effect-controls >>> [data-attribute=rim-color] [type=text]')
        .click({ count: 3 });
      await page.keyboard.type('darkred');
    },
    async () => {
      const { x, y, height } = await (await control('[data-attribute=rim-power] .lil-slider')).boundingBox();
      await drag([x + 5, y + height / 2], 60);
    },
    async () => await (await (await scene()).waitForSelector('effect-controls >>> [type=checkbox]')).click(),
    () => press('Move down'),
    () => press('Remove'),
    async () => (await page.click('.cm-line'), await page.keyboard.press('Home'), page.keyboard.sendCharacter('Hello')),
  ];
  const texts = [await text()];
  for (const change of changes) {
    await change();
    texts.push(await text());
  }
  assert.equal(new Set(texts).size, texts.length);
  assert.match(texts[3], /<rim-hover shape="box" rim-color="darkred" rim-power="[\d.]+" active>/);

  await page.reload();
  await scene();
  await page.focus('.cm-content');
  for (const expected of [...texts.toReversed(), texts[0]]) {
    assert.equal(await text(), expected);
    await keys('Control', 'z');
  }
  for (const expected of texts.slice(1, 4)) {
    await keys('Control', 'Shift', 'Z');
    assert.equal(await text(), expected);
  }
  // Also from a control's own field.
  await page.locator('.pg-attributes effect-controls >>> [data-attribute=rim-power] input').click();
  await keys('Control', 'z');
  assert.equal(await text(), texts[2]);
  assert.equal(await (await scene()).$eval('rim-hover', ({ active }) => active), false);
});

test('text stays as it was typed through a reload, however wrong it is', async (t) => {
  const { page, scene, text, keys, url, shows } = await firstVisit(t);
  const typed = `<effect-scene>\n\t<rim-hover  rim-colour=red shape='box'></rim-hover></effect-scene>\n<table><tr><td><u onclick="x()">1</table><p title="open`;
  await page.focus('.cm-content');
  await keys('Control', 'a');
  await page.keyboard.sendCharacter(typed);
  await page.reload();
  await scene();
  assert.equal(await text(), typed);
  await shows('.pg-problems', 'left open');
  await page.goto('about:blank');
  await page.goto(url);
  await scene();
  assert.equal(await text(), typed);
});

test('on a phone, Undo brings back the work and the files that a model, a link or an example replaced', async (t) => {
  const folder = scratch({ 'red.glb': plain([1, 0, 0]), 'green.glb': plain([0, 1, 0]) });
  const { page, scene, text, press, url, tells } = await firstVisit(t, linkTo(BOX), PHONE);
  const middle = async () => (await pictureOf(await scene())).middle;
  for (const name of ['red.glb', 'green.glb']) {
    await (await page.$('.pg-toolbar [multiple]')).uploadFile(join(folder, name));
    await tells(`Opened ${name}`);
  }
  await page.goto('about:blank');
  await page.goto(url + linkTo(BOX.replace('teal', 'blue')));
  assert.deepEqual(await middle(), [0, 0, 255, 255]);

  const linked = await text();
  await press('Examples');
  await page.keyboard.press('ArrowDown');
  assert.equal(await text(), linked);
  await page.locator('.pg-menu [value="A map that fades"]').click();
  assert.match(await text(), /island/);
  await press('Undo');
  await page.reload();
  assert.deepEqual(await middle(), [0, 0, 255, 255]);
  for (const color of [
    [0, 255, 0],
    [255, 0, 0],
    [0, 128, 128],
  ]) {
    await press('Undo');
    assert.deepEqual(await middle(), [...color, 255]);
  }
  await press('Redo');
  assert.deepEqual(await middle(), [255, 0, 0, 255]);
});

test('two tabs keep a draft each, and drafts of this version go on opening', async (t) => {
  const first = await firstVisit(t);
  await first.page.evaluate(() => {
    const text =
      '<effect-scene alt="From last year" shading="unlit"><effect-mesh shape="box"></effect-mesh></effect-scene>';
    localStorage['effect-scene-draft:1'] = JSON.stringify({
      version: 1,
      savedAt: 1,
      at: 0,
      steps: [{ text, drops: [] }],
    });
    localStorage['effect-scene-draft:2'] = JSON.stringify({
      version: 99,
      savedAt: 9e12,
      at: 0,
      steps: [{ text: '', drops: [] }],
    });
    localStorage['effect-scene-draft:3'] = '{"version": 1, "ste';
  });
  await first.press('Remove');
  const mine = await first.text();

  const page = await first.page.browserContext().newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(first.page.viewport());
  await page.goto(first.url);
  const second = drive(page);
  await second.scene();
  assert.equal(await second.text(), mine);
  await second.press('Examples');
  await page.locator('.pg-menu ::-p-text(From last year)').click();
  await second.writes('From last year');

  await first.page.bringToFront();
  await first.page.reload();
  await first.scene();
  assert.equal(await first.text(), mine);
  assert.match(await first.page.evaluate(() => localStorage['effect-scene-draft:2']), /"version":99/);
});

test('each colour that is entered is a step of Undo, and Undo gives a slider back to its animation', async () => {
  const markup = `<effect-scene time="1" shading="unlit">
  <rim-hover shape="box"><effect-animate attribute="rim-power" from="1" to="5" duration="2"></effect-animate></rim-hover>
</effect-scene>`;
  const { page, scene, text, keys, press } = await playground(markup);
  const field = (selector) => page.locator(`.pg-attributes effect-controls >>> ${selector}`);
  await page.locator('.pg-elements ::-p-text(rim-hover)').click();
  await field('[data-attribute=rim-color] [type=text]').click();
  for (const color of ['red', 'blue', 'lime']) {
    await keys('Control', 'a');
    await page.keyboard.type(`${color}\n`);
  }
  for (const color of ['lime', 'blue', 'red']) {
    assert((await text()).includes(`rim-color="${color}"`), await text());
    await press('Undo');
  }

  const shown = async () => (await scene()).$eval('rim-hover', (element) => element.shown.rimPower);
  await field('[data-attribute=rim-power] input').click({ count: 3 });
  await page.keyboard.type('7\n');
  assert.equal(await shown(), 7);
  await press('Undo');
  assert.deepEqual([await text(), await shown()], [markup, 3]);
});
