// Restyling and moving parts that have styles already, and drags that are no clicks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataUrl } from '../../load/files.js';
import { plain } from './models.mjs';
import { playground } from './page.mjs';

const sceneWith = (content) => `<effect-scene camera-controls>
  <effect-mesh src="${dataUrl(plain([0, 0, 1], ['A', 'B', 'C']))}" size="1">${content}</effect-mesh>
</effect-scene>`;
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
  assert.deepEqual(await added(), ['"A" opacity="1"', '"!A" opacity="0.15"']);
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
