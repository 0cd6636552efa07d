// Edits go into the step on show, and the view that is saved is the view that was seen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneWith } from './models.mjs';
import { host, playground } from './page.mjs';

const LABELS = [...'AC']
  .map((name) => `<effect-hotspot anchor="${name}" leader>A long name for ${name}</effect-hotspot>`)
  .join('');
const viewOf = (scene) => scene.evaluate((scene) => scene.getCameraView());

function assertSameDistance({ distance }, seen) {
  assert(Math.abs(distance / seen.distance - 1) < 0.01, `The camera is at ${distance}, not ${seen.distance}`);
}

async function zoomIn(scene) {
  await scene.focus();
  for (let count = 0; count < 2; count++) await scene.frame.page().keyboard.press('+');
}

test("nothing is selected in a step that is not on show, after a reload, the picture's Next, or Undo", async () => {
  const markup = sceneWith(`
    <effect-step><part-style parts="A" color="red"></part-style></effect-step>
    <effect-step><outline-view parts="A"></outline-view></effect-step>
  `);
  const { page, scene, point, text, shows, press, writes } = await playground(markup);
  await page.reload();
  await point(0.5, 0.5);
  await shows('.pg-context', 'Step 1');
  await shows('.pg-context b', 'B');
  await press('Pick nothing');
  await page.locator('.pg-elements ::-p-text(part-style)').click();
  await (await (await scene()).$('>>> [part~=next]')).click();
  await shows('.pg-attributes h2', 'effect-step');
  await point(0.5, 0.5);
  await shows('.pg-context b', 'B');
  assert.equal(await text(), markup);
  await press('Hide');
  await writes('opacity="0"');
  await press('Show step 1');
  await press('Undo');
  await shows('.pg-context', 'Step 2');
});

test('a turn that another step drops can still be kept', async () => {
  const steps = `<effect-step camera-orbit="0 0">${LABELS}</effect-step><effect-step camera-orbit="20 0"></effect-step>`;
  for (const next of ['>>> [part~=next]', '[aria-label="Show step 2"]']) {
    const { page, scene, drag, pointAt, press, shows } = await playground(sceneWith(steps));
    await drag(await pointAt(0.5, 0.8), 40);
    await zoomIn(await scene());
    const seen = await viewOf(await scene());
    await (await (next[0] === '>' ? await scene() : page).$(next)).click();
    await press('Keep that view for step 1');
    await shows('.pg-context', 'Step 1');
    await scene();
    const kept = await viewOf(await scene());
    assertSameDistance(kept, seen);
    assert(!kept.steered && Math.abs(kept.orbit[0] - seen.orbit[0]) < 0.1 && seen.orbit[0] < -5);
  }
});

test('after a pan, a zoom and a label, what is published starts as near as it was seen', async (t) => {
  const { page, scene, drag, pointAt, press, point, writes, copy } = await playground(sceneWith(LABELS));
  await page.keyboard.down('Shift');
  await drag(await pointAt(0.5, 0.8), 50, -10);
  await page.keyboard.up('Shift');
  await zoomIn(await scene());
  await press('Label');
  await point(0.58, 0.48);
  await writes('anchor-point');
  const [seen, box] = [await viewOf(await scene()), await (await scene()).boundingBox()];
  const snippet = await copy('Copy snippet', 'Snippet copied');
  const style = '<style>body { margin: 0; font: 14px/1.5 system-ui; overflow: hidden }</style>';
  assertSameDistance(
    await viewOf(await host(t, { folder: '.', page: `<!doctype html>${style}${snippet}`, ...box })),
    seen,
  );
});

test('a step after one with labels keeps the distance, or else fits the model', async () => {
  const markup = sceneWith(`<effect-step camera-orbit="10 10">${LABELS}</effect-step>`);
  const { scene, press, text } = await playground(markup);
  await press('+ Add a step');
  await scene();
  assert.match(await text(), /<effect-step camera-orbit="10 10"><\/effect-step>/);
  await press('Undo');
  await zoomIn(await scene());
  const seen = await viewOf(await scene());
  await press('+ Add a step');
  await scene();
  assertSameDistance(await viewOf(await scene()), seen);
  await press('Undo');
  assert.equal(await text(), markup);
});

test('a poster has the step on show, and its labels', async () => {
  const label = '<effect-hotspot anchor="A" style="width: 40px; height: 40px; background: lime"></effect-hotspot>';
  const second = `<effect-step><part-style parts="B" color="red"></part-style>${label}</effect-step>`;
  const { page, scene, press, save } = await playground(sceneWith(`<effect-step></effect-step>${second}`));
  await press('Show step 2');
  const [frame, spot] = [
    await (await scene()).boundingBox(),
    await (await (await scene()).$('effect-hotspot')).boundingBox(),
  ];
  // Near the label's corner, which shows that it has kept its share of the picture.
  const corner = [(spot.x + 8 - frame.x) / frame.width, (spot.y + 8 - frame.y) / frame.height];
  const colors = await page.evaluate(
    async (png, points) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return points.map(([x, y]) => context.getImageData(x * image.width, y * image.height, 1, 1).data.join());
    },
    (await save('Save poster')).toString('base64'),
    [[0.5, 0.5], corner],
  );
  assert.deepEqual(colors, ['255,0,0,255', '0,255,0,255']);
});
