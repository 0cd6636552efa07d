// Restyling and moving parts that have styles already, and drags that are no clicks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneWith } from './models.mjs';
import { pictureOf, playground } from './page.mjs';

const stylesIn = (text) => [...text.matchAll(/<part-style parts=(.*?)>/g)].map(([, attributes]) => attributes);

test('a part goes on from where earlier steps and lists have put it', async () => {
  const kept = '<effect-step keep><part-style parts="B" move="0 0.2 0"></part-style></effect-step>';
  const { page, scene, press, text } = await playground(sceneWith(`${kept}<effect-step></effect-step>`));
  await press('Show step 2');
  await press('Move');
  for (const name of 'AB') await page.locator(`.pg-part[title=${name}]`).click();
  await (await (await scene()).waitForSelector('[aria-label="Move along x"]', { visible: true })).press('ArrowRight');
  const [, first, second] = stylesIn(await text());
  const [, x] = /^"A" move="(0\.\d+) 0 0"$/.exec(first);
  assert.equal(second, `"B" move="${x} 0.2 0"`);
  await press('Undo');
  assert.equal(stylesIn(await text()).length, 1);
});

test('the last choice for a part wins, whatever lists it is in', async () => {
  const styles = '<part-style parts="A" color="red"></part-style><part-style parts="A, B" opacity="0"></part-style>';
  const { page, press, text } = await playground(sceneWith(styles));
  const added = async () => stylesIn(await text()).slice(2);
  await page.locator('.pg-part[title=A]').click();
  await page.locator('.pg-context [aria-pressed=true] ::-p-text(Hide)').click();
  assert.deepEqual(await added(), ['"A" opacity="1"']);
  await press('Undo');
  await press('Isolate');
  assert.deepEqual(await added(), ['"A" opacity="1"', '"!A, !B" opacity="0.15"']);
  await press('Undo');
  assert.deepEqual(await added(), []);
});

test('a drag that ends where it began is no click, wherever the browser sends its click', async () => {
  const { page, scene, press, point, pointAt, drag, text, shows } = await playground(sceneWith(' '));
  await press('Move');
  await point(0.5, 0.5);
  await shows('.pg-context', 'Drag an arrow');
  const picture = await scene();
  await picture.evaluate((scene) => {
    scene.picks = 0;
    scene.pick = async () => void scene.picks++;
    // As in WebKit, where it goes to what holds both ends of the drag.
    const arrow = scene.querySelector('.move-handle');
    arrow.addEventListener('pointerup', ({ clientX, clientY }) =>
      scene.dispatchEvent(new MouseEvent('click', { bubbles: true, clientX, clientY })),
    );
  });
  const { x, y } = await (await picture.$('.move-handle span')).boundingBox();
  await drag([x + 12, y + 12], 4);
  assert.match(await text(), / move=/);
  const start = await pointAt(0.2, 0.8);
  await drag(start, 60, 0, () => page.mouse.move(...start));
  assert.equal(await picture.evaluate(({ picks }) => picks), 0);
});

test('Isolate, Ghost and Hide, on and then off, leave earlier styles as they were', async () => {
  const markup = sceneWith(`
    <part-style parts="A" opacity="0"></part-style>
    <part-style parts="B, C" opacity="0.6"></part-style>
    <part-style parts="C" opacity="0.15"></part-style>
  `);
  const { page, press, text } = await playground(markup);
  for (const names of ['B', 'A', 'BC']) {
    for (const name of names) await page.locator(`.pg-part[title=${name}]`).click();
    for (const button of names === 'A' ? ['Isolate'] : ['Isolate', 'Ghost', ...(names === 'B' ? ['Hide'] : [])]) {
      await press(button);
      await page.waitForSelector(`.pg-context [aria-pressed=true] ::-p-text(${button})`);
      if (names === 'B' && button === 'Isolate') assert.equal(stylesIn(await text()).at(-1), '"!B, !A" opacity="0.15"');
      await press(button);
      assert.equal(await text(), markup, `${button} on ${names}`);
    }
    await press('Pick nothing');
  }
});

test('unticking the last part aims an effect at nothing', async () => {
  const effect = '<height-gradient parts="B" up-color="red" down-color="red"></height-gradient>';
  const { page, scene, text, problems } = await playground(sceneWith(effect));
  await page.locator('.pg-elements ::-p-text(height-gradient)').click();
  for (const [parts, color] of [
    ['!*', [0, 0, 255]],
    ['B', [255, 0, 0]],
  ]) {
    await page.locator('.pg-part[title=B]').click();
    assert((await text()).includes(`parts="${parts}"`));
    assert.deepEqual([(await pictureOf(await scene())).middle, await problems()], [[...color, 255], '']);
  }
});

test('a ghost can be picked and labelled, and with Alt also in front of something solid', async () => {
  const ghost = sceneWith('<part-style parts="B" opacity="0.15"></part-style>');
  const { page, press, point, shows, writes } = await playground(ghost);
  await point(0.5, 0.5);
  await shows('.pg-context b', 'B');
  await press('Label');
  await point(0.5, 0.5);
  await writes('<effect-hotspot anchor="B"');

  await playground(
    ghost.replace('</effect-scene>', '<effect-mesh shape="plane" position="0 0 -0.02"></effect-mesh>$&'),
  );
  await press('Label');
  await point(0.5, 0.5);
  await writes('<effect-hotspot position');
  await press('Undo');
  await page.keyboard.down('Alt');
  await point(0.5, 0.5);
  await page.keyboard.up('Alt');
  await writes('<effect-hotspot anchor="B"');
});

test('a measured dimension follows its part, and keeps its length at any size', async () => {
  const { page, scene, press, point, shows, writes } = await playground(sceneWith(' '));
  await press('Measure');
  await (await scene()).waitForSelector('>>> #ruler');
  await point(0.5, 0.46);
  await shows('.pg-context', 'the other end');
  await point(0.5, 0.54);
  await writes('from-anchor="B"');
  const measure = async () =>
    (await scene()).$eval('effect-dimension', (label) => [label.length, label.getBoundingClientRect().y]);
  const [length, y] = await measure();
  await page.locator('.pg-elements ::-p-text(effect-mesh)').click();
  await page.locator('.pg-attributes effect-controls >>> [data-attribute=size] input').fill('2');
  await writes('size="2"');
  await (
    await scene()
  ).$eval('effect-mesh', (mesh) =>
    mesh.insertAdjacentHTML('beforeend', '<part-style parts="B" move="0 1 0"></part-style>'),
  );
  const [later, laterY] = await measure();
  assert(Math.abs(later - length) < 1e-4 && laterY < y - 20, `${[length, y]} became ${[later, laterY]}`);
});
