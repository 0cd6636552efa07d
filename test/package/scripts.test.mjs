// The built files, included in the ways that pages include them.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { allScenes, assertScenes, html, models, moduleScript, scene, scenes } from './scenes.mjs';
import { dist, open, pixels, root, scratch, site } from './support.mjs';

const classicScript = (base = '/dist') => `<script src="${base}/effect-scene.classic.js"></script>`;
const HOTSPOT = '<effect-mesh shape="box"></effect-mesh><effect-hotspot>Here</effect-hotspot>';
const mounts = { '/dist/': dist };

async function openPage(t, content, { files, ...options } = {}) {
  const server = await site(t, { mounts, files: { '/index.html': html(content), ...models, ...files }, ...options });
  return Object.assign(await open(t, server.url), { requests: server.requests });
}

async function assertClean(page, ids) {
  await assertScenes(page, ids);
  assert.deepEqual(page.complaints, []);
}

test('on a link with latency, a plain model’s program compiles before its reader has come', async (t) => {
  const chunk = `chunks/${readdirSync(join(dist, 'chunks')).find((name) => name.startsWith('models.'))}`;
  let release;
  const held = new Promise((resolve) => (release = () => resolve(readFileSync(join(dist, chunk)))));
  const files = { ...models, [`/dist/${chunk}`]: held };
  const late = () => sleep(60, html(moduleScript('/dist/effect-scene.js') + scenes.model));
  const server = await site(t, { mounts, files: Object.defineProperty(files, '/index.html', { get: late }) });
  const page = await open(t, server.url);
  const compiled = () => document.querySelector('effect-scene').scene?.list?.refs.programs.values().next().value;
  const guessed = await page.waitForFunction(compiled);
  release();
  await assertClean(page, ['model']);
  assert(
    await guessed.evaluate((program) => document.querySelector('effect-scene').scene.list.programs[0] === program),
  );
});

for (const [kind, script] of Object.entries({
  module: (base = '/dist') => moduleScript(`${base}/effect-scene.js`),
  classic: classicScript,
})) {
  describe(`the ${kind} script`, () => {
    const strict = (scripts = '') => ({
      headers: { 'content-security-policy': `default-src 'self'; ${scripts} require-trusted-types-for 'script'` },
    });

    test('draws shapes and models under a strict CSP with Trusted Types', async (t) => {
      await assertClean(await openPage(t, script() + scenes.shapes + scenes.model, strict()), ['shapes', 'model']);
    });

    test('shows a built-in shader as it was written there, and fetches an editor only to edit it', async (t) => {
      const markup = scene('edited', '<rim-hover id="it" shape="plane" shading="unlit"></rim-hover>');
      const page = await openPage(t, `${script()}${markup}<effect-source for="it"></effect-source>`, strict());
      const shown = (selector) =>
        page.waitForFunction(
          (it) => document.querySelector('effect-source').shadowRoot?.querySelector(it),
          {},
          selector,
        );
      const listing = await shown('pre');
      const written = readFileSync(join(root, 'shaders/rim-hover.glsl'), 'utf8');
      assert.equal(await listing.evaluate(({ textContent }) => textContent), written.trim());
      assert(!page.requests.some(({ path }) => path.includes('editor')));

      await page.$eval('effect-source', (source) => (source.editable = true));
      await (await shown('.cm-content')).focus();
      await page.keyboard.sendCharacter('oops;');
      await shown('.mistake');
      assert.deepEqual(page.complaints, []);
    });

    test('decodes Draco there once WebAssembly is allowed', async (t) => {
      const policy = strict("script-src 'self' 'wasm-unsafe-eval';");
      await assertClean(await openPage(t, script() + scenes.draco, policy), ['draco']);
    });

    test('fetches a chunk again after it failed, or one that it needs did', async (t) => {
      const server = await site(t, { mounts, files: { '/index.html': html(script()) } });
      const page = await open(t, server.url);
      const show = (markup) => page.evaluate((markup) => (document.body.innerHTML = markup), markup);
      await page.setOfflineMode(true);
      await show(scene('hotspot', HOTSPOT));
      await page.$eval('effect-scene', (scene) => scene.settled());
      assert.match(page.complaints.join(), /script for <effect-hotspot>/);
      await page.setOfflineMode(false);
      await show(scene('hotspot', HOTSPOT));
      await page.waitForSelector('effect-hotspot:defined');
    });

    test('finds its chunks and decoders on another origin', async (t) => {
      const cdn = await site(t, { mounts: { '/v1/': dist }, headers: { 'access-control-allow-origin': '*' } });
      await assertClean(await openPage(t, allScenes + script(`${cdn.url}/v1`)));
      assert(cdn.requests.some(({ path }) => path.endsWith('.wasm')));
    });
  });
}

test('a model, a picture and a panel come by themselves once their scripts can be fetched', async (t) => {
  const server = await site(t, { mounts, files: { ...models, '/index.html': html(moduleScript()) } });
  const page = await open(t, server.url);
  let isDown = true;
  await page.setRequestInterception(true);
  page.on('request', (request) =>
    isDown && /read-gltf|decode-image|panel/.test(request.url()) ? request.abort() : request.continue(),
  );
  const picture = await page.evaluate(() => document.createElement('canvas').toDataURL());
  const content = `<effect-mesh src="/green.glb"></effect-mesh>
    <rim-hover id="rim" shape="box" position="9 0 0" texture="${picture}"></rim-hover>`;
  await page.$eval(
    'body',
    async (body, markup) => {
      window.loads = 0;
      body.addEventListener('effect-load', () => window.loads++);
      body.innerHTML = markup;
      await Promise.all([body.firstChild.settled(), body.lastChild.updateComplete]);
    },
    `${scene('model', content)}<effect-controls for="rim"></effect-controls>`,
  );
  isDown = false;
  await page.waitForFunction(() => window.loads === 2 && document.querySelector('effect-controls').shadowRoot);
  await assertScenes(page, ['model']);
});

test('a chunk that never answers is asked for again at another URL', async (t) => {
  const page = await openPage(t, moduleScript());
  await page.setRequestInterception(true);
  page.on('request', (request) => /effect-hotspot\.\w+\.js$/.test(request.url()) || request.continue());
  await page.$eval('body', (body, markup) => (body.innerHTML = markup), scene('hotspot', HOTSPOT));
  await page.waitForSelector('effect-hotspot:defined');
  assert(page.requests.some(({ url }) => /effect-hotspot.*\?retry=1$/.test(url)));
});

test('a renamed script with ?ver= is the only copy of the core that loads', async (t) => {
  const files = { '/dist/renamed.js': readFileSync(join(dist, 'effect-scene.js')) };
  const page = await openPage(t, moduleScript('/dist/renamed.js?ver=1') + allScenes, { files });
  await assertClean(page);
  const outsideChunks = page.requests.filter(({ path }) => /^\/dist\/(?!chunks|assets)/.test(path));
  assert.deepEqual(
    outsideChunks.map(({ url }) => url),
    ['/dist/renamed.js?ver=1'],
  );
});

test('every way of including it, all at once, gives one working copy', async (t) => {
  const urls = ['effect-scene.js', 'effect-scene.js?again', 'lib/index.js', 'lib/element.effect-scene.js'];
  const page = await openPage(
    t,
    classicScript() + allScenes + urls.map((url) => moduleScript(`/dist/${url}`)).join(''),
  );
  await assertClean(page);
  const copies = await page.evaluate(async (urls) => {
    const modules = [globalThis.effectScene, ...(await Promise.all(urls.map((url) => import(`/dist/${url}`))))];
    return new Set([customElements.get('effect-scene'), ...modules.map((module) => module.EffectScene)]).size;
  }, urls);
  assert.equal(copies, 1);
});

test("an element's own entry registers it and the scene, and the classes register nothing", async (t) => {
  const page = await openPage(t, scenes.model);
  const definedAfter = (entry) =>
    page.evaluate(async (entry) => {
      await import(`/dist/lib/${entry}.js`);
      const classes = Object.values(await import('/dist/lib/classes.js'));
      return classes.map(({ tag }) => tag).filter((tag) => customElements.get(tag));
    }, entry);
  assert.deepEqual(await definedAfter('class.effect-mesh'), []);
  assert.deepEqual(await definedAfter('element.effect-mesh'), ['effect-mesh', 'effect-scene']);
  await assertClean(page, ['model']);
});

test('the classic script loads its chunks from an origin that sends no CORS headers', async (t) => {
  const cdn = await site(t, { mounts });
  await assertScenes(await openPage(t, classicScript(`${cdn.url}/dist`) + scenes.model), ['model']);
});

describe('a page opened from disk', () => {
  function openFromDisk(t, markup, charset = 'utf-8') {
    const dir = scratch({ 'index.html': html(classicScript('dist'), markup).replace('utf-8', charset), ...models });
    cpSync(dist, join(dir, 'dist'), { recursive: true });
    return open(t, pathToFileURL(join(dir, 'index.html')).href);
  }

  test('draws shapes, and a model that the browser lets it read', async (t) => {
    const url = `data:model/gltf-binary;base64,${Buffer.from(models['/green.glb']).toString('base64')}`;
    await assertClean(await openFromDisk(t, scenes.shapes + scenes.model.replace('/green.glb', url)), [
      'shapes',
      'model',
    ]);
  });

  test("reads its chunks as UTF-8, whatever the page's encoding", async (t) => {
    const markup =
      '<effect-scene><effect-mesh><effect-controls controls="shape"></effect-controls></effect-mesh></effect-scene>';
    const page = await openFromDisk(t, markup, 'windows-1252');
    const none = await page.waitForSelector('effect-controls >>> option');
    assert.equal(await none.evaluate(({ textContent }) => textContent), '—');
  });

  test('says why a model beside it is refused', async (t) => {
    const page = await openFromDisk(t, scenes.model.replace('/green.glb', 'green.glb'));
    await pixels(page);
    const note = await page.$eval('effect-scene', (scene) => scene.shadowRoot.textContent);
    assert.match(note, /green\.glb/);
    assert.match(note, /disk|file:/);
  });
});
