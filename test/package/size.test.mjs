import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { html, moduleScript } from './scenes.mjs';
import { dist, open, pixels, root, site } from './support.mjs';

/** Every script that the browser fetches for a page, with its gzipped size. */
async function scriptsFor(t, markup) {
  const mounts = { '/dist/': dist, '/': join(root, 'docs/public/models') };
  const server = await site(t, { mounts, files: { '/index.html': html(moduleScript(), markup) }, gzip: true });
  const page = await open(t, server.url);
  await pixels(page);
  await page.waitForNetworkIdle();
  assert.deepEqual(page.complaints, []);
  const scripts = server.requests.filter(({ path }) => path.startsWith('/dist/'));
  const bytes = scripts.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`${bytes} bytes: ${scripts.map(({ path, bytes }) => `${path} ${bytes}`).join(', ')}`);
  return { bytes, paths: scripts.map(({ path }) => path) };
}

const tags = ['effect-mesh', 'xray-view', 'height-gradient', 'rim-hover', 'lava-scroll', 'depth-fade-mesh'];
const shapes = tags.map((tag, x) => `<${tag} shape="box" position="${x} 0 0"></${tag}>`).join('');

test('a page of shapes with all five effects loads one script of at most 72,000 bytes', async (t) => {
  const { bytes, paths } = await scriptsFor(t, `<effect-scene time="0">${shapes}</effect-scene>`);
  assert.deepEqual(paths, ['/dist/effect-scene.js']);
  assert(bytes <= 72_000, `${bytes} bytes`);
});

test('so does one with camera controls, in all', async (t) => {
  const { bytes } = await scriptsFor(t, `<effect-scene time="0" camera-controls>${shapes}</effect-scene>`);
  assert(bytes <= 72_000, `${bytes} bytes`);
});

test('a page with an animated glTF model and camera controls loads at most 96,000 bytes', async (t) => {
  const robot = '<rim-hover src="robot.glb" animation="Walk"></rim-hover>';
  const { bytes } = await scriptsFor(t, `<effect-scene time="0" camera-controls>${shapes}${robot}</effect-scene>`);
  assert(bytes <= 96_000, `${bytes} bytes`);
});
