// A download is a stored format: it opens again whole. Its page fills any window.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { scratch } from '../../package/support.mjs';
import { BLUE, sceneWith } from './models.mjs';
import { BOX, host, pictureOf, playground, unpack } from './page.mjs';

/** Made by the first playground that had Download, less its scripts. It must never be made again. */
const FIRST_ZIP = readFileSync(new URL('download-v1.zip', import.meta.url));
const FIRST_MARKUP = `<effect-scene camera-controls alt="Grün & shed" style="aspect-ratio: 1 / 1">
  <effect-mesh src="My shed %231.gltf" size="1">
    <effect-step>Look at it.</effect-step>
    <effect-step camera-orbit="10 10">
      Lift the wing.
      <part-style parts="Wing" move="0 0.2 0"></part-style>
      <effect-hotspot anchor="Wing" leader>Wing</effect-hotspot>
    </effect-step>
  </effect-mesh>
</effect-scene>
`;

const asFile = (zip) => join(scratch({ 'guide.zip': zip }), 'guide.zip');
const without = (zip, pattern) => Object.entries(unzipSync(zip)).filter(([path]) => !pattern.test(path));

test('a download of either version opens whole from its zip, folder or page, and downloads again the same', async () => {
  const zips = [FIRST_ZIP];
  for (const version of [1, 2]) {
    for (const source of [asFile, unpack]) {
      const { scene, drop, tells, text, problems, save } = await playground();
      await drop(source(zips[version - 1]));
      await tells('Opened index.html');
      assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
      assert.deepEqual([await text(), await problems()], [FIRST_MARKUP, '']);
      const again = await save('Download');
      zips[1] ??= again;
      assert.deepEqual(without(again, /poster/), without(zips[1], /poster/));
      assert.deepEqual(without(again, /poster|dist|index/), without(FIRST_ZIP, /poster|dist|index/));
    }
    const { drop, shows, text } = await playground();
    await drop(join(unpack(zips[version - 1]), 'index.html'));
    await shows('.pg-problems', 'Drop My shed #1.gltf here');
    assert.equal(await text(), FIRST_MARKUP);
  }
});

test("the author's own poster and a label's image go out and come back, and a newer format is refused", async () => {
  const markup = `<effect-scene poster="poster.png"><effect-mesh shape="box">
  <effect-hotspot><img src="icon.png" alt=""></effect-hotspot>
</effect-mesh></effect-scene>\n`;
  const { drop, tells, save, text } = await playground(markup);
  await drop(scratch({ 'poster.png': BLUE, 'icon.png': BLUE }));
  await tells('Added');
  const zip = await save('Download');
  await playground();
  await drop(asFile(zip));
  await tells('Opened index.html');
  assert.equal(await text(), markup);
  const files = unzipSync(await save('Download'));
  for (const name of ['poster.png', 'icon.png']) assert.deepEqual(Buffer.from(files[name]), BLUE);
  await drop(scratch({ 'index.html': Buffer.from(files['index.html']).toString().replace('version=2', 'version=3') }));
  await tells('format version 3');
});

test('the downloaded page fills a window of any size, with its buttons in sight', async (t) => {
  const steps = sceneWith('<effect-step>One</effect-step><effect-step>Two</effect-step>');
  const { save } = await playground(steps.replace('camera-controls', 'style="aspect-ratio: 1 / 1"'));
  const scene = await host(t, { folder: unpack(await save('Download')) });
  for (const size of ['360 700', '1366 600', '200 150']) {
    const [width, height] = size.split(' ').map(Number);
    await scene.frame.page().setViewport({ width, height });
    assert.deepEqual(await scene.boundingBox(), { x: 0, y: 0, width, height });
    assert.equal(await scene.evaluate(() => document.documentElement.scrollHeight), height);
    assert(await (await scene.$('>>> [part~=next]')).isIntersectingViewport({ threshold: 1 }));
  }
});

test('a page that was written by hand opens with its styles', async () => {
  const script = '<script type="module" src="dist/effect-scene.js"></script>';
  const style = '<style>p { color: red }</style>';
  const { drop, tells, text } = await playground();
  await drop(scratch({ 'mine.html': `<!doctype html><head>${script}${style}</head><body>${BOX}</body>` }));
  await tells('Opened mine.html');
  assert.equal(await text(), `${style}\n${BOX.replace('camera-controls', '$&=""')}\n`);
});
