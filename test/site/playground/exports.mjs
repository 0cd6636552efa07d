// The Export menu. What is in each kind of file is tested with the scene's own methods.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { sceneWith } from './models.mjs';
import { playground } from './page.mjs';

const GUIDE = sceneWith('<effect-step>One</effect-step><effect-step>Two</effect-step>').replace(
  'camera-controls',
  'alt="My guide"',
);
/** Its whole cycle is a few frames. */
const BLINK = `<effect-scene shading="unlit"><effect-mesh shape="box">
  <effect-animate attribute="color" from="red" to="blue" duration="0.4"></effect-animate>
</effect-mesh></effect-scene>`;

const sizeOf = (png) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at));

async function chooseSize({ page, press }, start) {
  await press('Export');
  await page.select('.pg-size select', await page.$eval(`.pg-size ::-p-text(${start})`, ({ value }) => value));
  await press('Close');
}

test('pictures come at the size that is chosen, one of the screen or one of each step', async () => {
  const visit = await playground(GUIDE);
  await chooseSize(visit, 'Upright');
  assert.deepEqual(sizeOf(await visit.save('Picture')), [1080, 1920]);
  await chooseSize(visit, 'README');
  const files = unzipSync(await visit.save('A picture of each step'));
  assert.deepEqual(Object.keys(files), ['step-1.png', 'step-2.png']);
  assert.deepEqual(sizeOf(files['step-2.png']), [640, 480]);
  assert.notDeepEqual(files['step-1.png'], files['step-2.png']);
  assert.equal(await visit.text(), GUIDE);
});

test('a film can be cancelled, and a GIF and a video are saved', async () => {
  const visit = await playground(BLINK.replace('0.4', '25'));
  await chooseSize(visit, 'README');
  await visit.press('GIF');
  await visit.page.waitForFunction(() => document.querySelector('.pg-notice progress')?.value > 0);
  await visit.press('Cancel');
  await visit.tells('Cancelled');
  await (await visit.scene()).frame.waitForSelector('[data-gizmo=offscreen]', { hidden: true });
  await playground(BLINK);
  const gif = await visit.save('GIF');
  assert.deepEqual([gif.toString('latin1', 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)], ['GIF89a', 640, 480]);
  assert.match((await visit.save('Video')).toString('latin1', 0, 64), /ftyp|webm/);
});

test('PDF prints the preview under its title with no gizmo, and the embed code names the download', async () => {
  const { page, scene, press, copy, tells } = await playground(GUIDE);
  await page.locator('.pg-part[title=A]').click();
  const { frame } = await scene();
  await frame.waitForSelector('[data-gizmo]');
  // A headless browser has no print dialog.
  await frame.evaluate(
    () => (window.print = () => (window.printed = [document.title, !!document.querySelector('[data-gizmo]')])),
  );
  await press('PDF');
  await tells('Save as PDF');
  assert.deepEqual(await frame.evaluate(() => window.printed), ['My guide', false]);
  assert.match(
    await copy('Embed code', 'Copied'),
    /^<iframe src="my-guide\/index.html" title="My guide" style="[^"]*1\.33/,
  );
});
