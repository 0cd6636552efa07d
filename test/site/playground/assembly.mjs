// Assembly instructions and parts lists, by pointing alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataUrl } from '../../load/files.js';
import { plain, sceneWith } from './models.mjs';
import { DESKTOP, host, PHONE, playground, unpack } from './page.mjs';

const stepsIn = (text) =>
  [...text.matchAll(/<effect-step(.*?)>/g)].map(([, all]) => all.replace(/ camera-\w+=".*?"/g, '').trim());
const numbers = (text, name) => new RegExp(` ${name}="(.*?)"`).exec(text)[1].split(' ').map(Number);

/** Adds ways to pick a part in the tree, and to choose from the picked parts' menu. */
async function start(markup, viewport) {
  const visit = await playground(markup, viewport);
  const { page, press, tab, scene } = visit;
  const pick = async (name) => (await tab('Parts'), page.locator(`.pg-part[title="${name}"]`).click());
  const choose = async (name) => (await press('Assembly'), await press(name), scene());
  return { ...visit, pick, choose };
}

for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a guide's download has its parts lists, on a ${device}`, async (t) => {
    const markup = sceneWith(' ').replace(
      /src=".*?"/,
      `src="${dataUrl(plain([0, 0, 1], ['Bolt 1', 'Case', 'Bolt 2']))}"`,
    );
    const { page, pick, choose, press, text, save, problems } = await start(markup, viewport);
    await pick('Case');
    await press('Assembly');
    await page.type('dialog[open] .pg-rename input', 'Gear <case>\n');
    await press('Pick nothing');
    await pick('Bolt 1');
    await choose('Pick like parts');
    await choose('Add in a new step');
    assert.deepEqual(stepsIn(await text()), ['adds="Bolt 1, Bolt 2"']);
    assert.equal(await problems(), '');

    const { frame } = await host(t, { folder: unpack(await save('Download')), ...viewport });
    await frame.waitForFunction(() => document.querySelector('[this-step]').shadowRoot?.querySelector('canvas'));
    const rows = await frame.$$eval('effect-parts >>> tbody tr', (all) =>
      all.map(({ cells }) => [0, 2, 3].map((at) => cells[at].textContent).join(' ')),
    );
    assert.deepEqual(rows, ['1 Bolt 2', '1 Bolt 2', '2 Gear <case> 1']);
    assert(await frame.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  });
}

test('a part moves from the step that added it to this one, and its arrows set along', async () => {
  const steps = '<effect-step adds="A, B"></effect-step><effect-step></effect-step>';
  const { pick, choose, press, scene, text } = await start(sceneWith(steps));
  await press('Show step 2');
  await pick('B');
  await choose('Add in this step');
  assert.deepEqual(stepsIn(await text()), ['adds="A"', 'adds="B"']);
  await choose('Remove in this step');
  assert.deepEqual(stepsIn(await text()), ['adds="A"', 'removes="B"']);

  await press('Move');
  const arrow = await (await scene()).waitForSelector('[aria-label="Move along x"]', { visible: true });
  await arrow.press('ArrowRight');
  const along = numbers(await text(), 'along');
  // It goes on from where the step had stood it, which is further than one key moves it.
  assert(Math.hypot(...along) > 0.1 && !(await text()).includes('part-style'), `${along}`);
});

test('parts turn about a point of another part, with a trail', async () => {
  const { page, pick, choose, press, point, text, writes } = await start(sceneWith(' '));
  await pick('A');
  await choose('Turn');
  await point(0.5, 0.5);
  await writes('pivot=');
  // The middle of the picture is the middle of B, which is 2.2 along A's own x.
  numbers(await text(), 'pivot').forEach((value, axis) => assert(Math.abs(value - (axis ? 0 : 2.2)) < 0.1));
  await press('About z');
  await page.focus('[aria-label=Degrees]');
  await page.keyboard.press('ArrowRight');
  await press('Done');
  await choose('Trail');
  assert.match(await text(), /<part-style parts="A" pivot="[^"]*" turn="0 0 5" trail>/);
  await choose('Trail');
  assert.doesNotMatch(await text(), /trail/);
});

test('the parts list and its balloons are switched on and off, each in one step of Undo', async () => {
  const { page, press, text } = await start(sceneWith(' '));
  const before = await text();
  const toggle = (name) => page.locator(`.pg-parts footer ::-p-text(${name})`).click();
  await toggle('Parts list');
  await toggle('Balloons');
  assert.match(await text(), /<aside>\s*<effect-parts for="model" balloons><\/effect-parts>\s*<\/aside>/);
  await toggle('Parts list');
  assert.doesNotMatch(await text(), /aside|effect-parts/);
  for (let count = 3; count--;) await press('Undo');
  assert.equal(await text(), before);
});
