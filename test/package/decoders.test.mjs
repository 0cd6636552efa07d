// The built decoders, and the errors that depend on a page's Content-Security-Policy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { addDracoSquare, dataUrl, glb, Gltf, ktx2, packSquare } from '../load/files.js';
import { html, moduleScript, scene } from './scenes.mjs';
import { assertCentre, dist, open, pixels, site } from './support.mjs';

const [encoder] = await Promise.all([draco.createEncoderModule(), MeshoptEncoder.ready]);
const material = { pbrMetallicRoughness: { baseColorFactor: [0, 0, 1, 1] } };
const embedded = new Gltf();
const blue = dataUrl(ktx2(Array(4).fill([0, 0, 255, 255])));
embedded.square({
  material: { pbrMetallicRoughness: { baseColorTexture: embedded.texture(blue, { extension: 'KHR_texture_basisu' }) } },
});
const models = {
  '/draco': glb((file) => addDracoSquare(file, encoder, { material })),
  '/meshopt': glb((file) => (file.square({ material }), packSquare(file, MeshoptEncoder))),
  '/ktx2': embedded.text(),
};
const ids = Object.keys(models).map((path) => path.slice(1));
const scenes = ids.map((id) => scene(id, `<effect-mesh src="/${id}"></effect-mesh>`, 'loading="eager"')).join('');

async function openUnder(t, policy, markup = moduleScript() + scenes) {
  const files = { '/index.html': html(markup), ...models };
  const server = await site(t, { mounts: { '/dist/': dist }, files, headers: { 'content-security-policy': policy } });
  return Object.assign(await open(t, server.url), { requests: server.requests });
}

const anotherOrigin = (t) =>
  site(t, { mounts: { '/dist/': dist }, files: models, headers: { 'access-control-allow-origin': '*' } });
const assertDrawn = async (page) => {
  for (const id of ids) await assertCentre(page, `#${id}`, [0, 0, 255]);
};

test('every decoder runs in a worker under a strict policy with Trusted Types', async (t) => {
  const page = await openUnder(
    t,
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
  );
  await assertDrawn(page);
  assert.deepEqual(page.complaints, []);
  const workers = new Set(page.requests.map(({ path }) => path).filter((path) => path.includes('-worker')));
  assert.deepEqual(
    [...workers].map((path) => path.split('/')[2]),
    ['assets', 'assets', 'assets'],
  );
});

test('every decoder runs in the page where its policy forbids the worker', async (t) => {
  const { url } = await anotherOrigin(t);
  const policy = `default-src 'self' ${url}; script-src ${url} 'wasm-unsafe-eval'`;
  await assertDrawn(await openUnder(t, policy, moduleScript(`${url}/dist/effect-scene.js`) + scenes));
});

test('a decoder on another origin names connect-src when only that is missing', async (t) => {
  const { url } = await anotherOrigin(t);
  const policy = `default-src 'self'; script-src ${url} 'wasm-unsafe-eval'`;
  const page = await openUnder(t, policy, moduleScript(`${url}/dist/effect-scene.js`) + scenes);
  await pixels(page, '#draco');
  assert.match(page.complaints.join('\n'), new RegExp(`Draco decoder is missing.*allow ${url} in connect-src`));
});

test('each decoder names the permission that it lacks', async (t) => {
  const page = await openUnder(t, "default-src 'self'");
  for (const id of ids) await pixels(page, `#${id}`);
  for (const name of ['Draco', 'meshopt', 'KTX2'])
    assert.match(page.complaints.join('\n'), new RegExp(`${name} data needs.*'wasm-unsafe-eval'`));
});

test('a download that the policy blocks is called that', async (t) => {
  const { url } = await anotherOrigin(t);
  const page = await openUnder(
    t,
    "default-src 'self'",
    moduleScript() + scene('a', `<effect-mesh src="${url}/draco"></effect-mesh>`),
  );
  await pixels(page);
  assert.match(
    page.complaints.join('\n'),
    new RegExp(`Content-Security-Policy blocks it; allow ${url} in connect-src`),
  );
});
