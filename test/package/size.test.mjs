import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { withTexture } from '../bench/models/small.mjs';
import { html, moduleScript } from './scenes.mjs';
import { dist, open, root, site } from './support.mjs';

const NOTE_READY =
  '<script>addEventListener("effect-ready", () => (window.readyAt ??= performance.now()), true)</script>';

/**
 * After half a second a download counts as slow, and the progress bar and the controls are fetched beside it. The
 * picture waits for neither, but on a busy machine they would be counted. So timers that long never fire here.
 */
const NEVER_SLOW =
  '<script>{ const set = setTimeout; setTimeout = (run, delay) => set(delay >= 500 ? () => {} : run, delay) }</script>';

/** Runs in the page. */
const askedForAfterReady = () =>
  performance
    .getEntriesByType('resource')
    .filter(({ startTime }) => startTime >= window.readyAt)
    .map(({ name }) => new URL(name).pathname);

/** Every script that a page or its workers ask for before the first complete picture, with its gzipped size. */
async function scriptsFor(t, markup, files) {
  const mounts = { '/dist/': dist, '/': join(root, 'docs/public/models') };
  const server = await site(t, {
    mounts,
    files: { ...files, '/index.html': html(NOTE_READY, NEVER_SLOW, moduleScript(), markup) },
    gzip: true,
  });
  const page = await open(t, server.url);
  await page.waitForFunction(() => window.readyAt);
  await page.waitForNetworkIdle();
  assert.deepEqual(page.complaints, []);
  const requests = [...server.requests];
  const later = await page.evaluate(askedForAfterReady);
  const scripts = requests.filter(({ path }) => path.startsWith('/dist/') && !later.includes(path));
  const bytes = scripts.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`${bytes} bytes: ${scripts.map(({ path, bytes }) => `${path} ${bytes}`).join(', ')}`);
  return { bytes, paths: scripts.map(({ path }) => path) };
}

/** Shadows stay on, as by default, and are slow to draw in software. */
const SMALL = 'time="0" width="60"';
const tags = ['effect-mesh', 'xray-view', 'height-gradient', 'rim-hover', 'lava-scroll', 'depth-fade-mesh'];
const shapes = tags.map((tag, x) => `<${tag} shape="box" position="${x} 0 0"></${tag}>`).join('');

test('a page of shapes with all five effects is drawn by one script of at most 105,000 bytes', async (t) => {
  const { bytes, paths } = await scriptsFor(t, `<effect-scene ${SMALL}>${shapes}</effect-scene>`);
  assert.deepEqual(paths, ['/dist/effect-scene.js']);
  assert(bytes <= 105_000, `${bytes} bytes`);
});

test('with camera controls it needs at most 105,000 bytes in all', async (t) => {
  const { bytes } = await scriptsFor(t, `<effect-scene ${SMALL} camera-controls>${shapes}</effect-scene>`);
  assert(bytes <= 105_000, `${bytes} bytes`);
});

test('a page with an animated glTF model and camera controls needs at most 130,000 bytes', async (t) => {
  const robot = '<rim-hover src="robot.glb" animation="Walk"></rim-hover>';
  const { bytes } = await scriptsFor(t, `<effect-scene ${SMALL} camera-controls>${shapes}${robot}</effect-scene>`);
  assert(bytes <= 130_000, `${bytes} bytes`);
});

test("the shader compiler is at most 45,000 bytes with URP's library, which only a URP shader fetches", async (t) => {
  const compilerFor = async (include) => {
    const shader = `Shader "A" { SubShader { Pass { HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "${include}"
      float4 vert(float4 position : POSITION) : SV_POSITION { return mul(UNITY_MATRIX_MVP, position); }
      float4 frag() : SV_Target { return 1; }
    ENDHLSL } } }`;
    const element = `<shader-lab shape="box"><script type="x-shader">${shader}</script></shader-lab>`;
    const { paths } = await scriptsFor(t, `<effect-scene ${SMALL} shadows="none">${element}</effect-scene>`);
    return paths.filter((path) => /\/(compiler|scriptable|ready-made)\./.test(path));
  };
  assert.equal((await compilerFor('UnityCG.cginc')).length, 1);
  const paths = await compilerFor('Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl');
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(root, path)), { level: 9 }).length, 0);
  assert.equal(paths.length, 2);
  assert(bytes <= 45_000, `${bytes} bytes`);
});

test('a page with a textured glTF model needs at most 130,000 bytes', async (t) => {
  const files = { '/textured.glb': Buffer.from(await withTexture(join(root, 'docs/public/models/robot.glb'))) };
  const markup = `<effect-scene ${SMALL} camera-controls><effect-mesh src="textured.glb"></effect-mesh></effect-scene>`;
  const { bytes, paths } = await scriptsFor(t, markup, files);
  assert(!paths.some((path) => path.includes('clip-playback')), 'It has clips, but plays none.');
  assert(bytes <= 130_000, `${bytes} bytes`);
});

test('no chunk is too small to be worth its request', () => {
  const small = readdirSync(join(dist, 'chunks')).filter((name) => statSync(join(dist, 'chunks', name)).size < 700);
  assert.deepEqual(small, [], 'Add their files to a group in src/build/bundle.ts.');
});
