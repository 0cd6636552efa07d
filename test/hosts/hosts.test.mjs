// Installs the packed package into real projects, builds them, and looks at the pixels.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { allScenes, assertScenes, html, models } from '../package/scenes.mjs';
import { assertCentre, env, install, open, pack, root, run, scratch, site } from '../package/support.mjs';
import { freePort } from '../tools/serve.mjs';

const tarball = await pack();
const component = readFileSync(join(root, 'test/hosts/scenes.jsx'));
const publicModels = Object.fromEntries(Object.entries(models).map(([path, bytes]) => [`public${path}`, bytes]));

async function build(host, files) {
  const dir = scratch({ ...publicModels, ...files });
  cpSync(join(root, 'test/hosts', host), dir, { recursive: true });
  await install(dir, tarball);
  await run(dir, 'npm', 'run', 'build');
  return dir;
}

/** Starts one of the host's own servers on loopback, and returns its URL. */
async function start(t, dir, script, ...args) {
  const port = await freePort();
  const server = spawn('node', [script, ...args, '127.0.0.1', '--port', port], { cwd: dir, env, stdio: 'ignore' });
  t.after(() => server.kill());
  const url = `http://127.0.0.1:${port}`;
  const signal = AbortSignal.timeout(300_000);
  while (!(await fetch(url).catch(() => null))) {
    assert.equal(server.exitCode ?? server.signalCode, null, `${script} has ended`);
    await sleep(200, undefined, { signal });
  }
  return url;
}

async function assertReactPage(t, url) {
  const page = await open(t, url);
  await assertCentre(page, '#live', [255, 0, 0]);
  // A click is lost if it comes before hydration.
  await page.waitForFunction(() =>
    Object.keys(document.querySelector('#live')).some((key) => key.startsWith('__react')),
  );
  await page.click('#live');
  await page.waitForSelector('#live height-gradient:not([down-color])');
  await assertCentre(page, '#live', [0, 255, 0]);
  await assertScenes(page);
  assert.deepEqual(page.complaints, []);
}

test('Vite and React 19', async (t) => {
  const dir = await build('react', { 'src/scenes.jsx': component });
  await t.test('built', async (t) => assertReactPage(t, (await site(t, { mounts: { '/': join(dir, 'dist') } })).url));
  await t.test('in development', async (t) =>
    assertReactPage(t, await start(t, dir, 'node_modules/vite/bin/vite.js', '--host')),
  );
});

test('Next.js with server rendering', async (t) => {
  const dir = await build('next', { 'app/scenes.jsx': component });
  const url = await start(t, dir, 'node_modules/next/dist/bin/next', 'start', '--hostname');
  assert.match(await (await fetch(url)).text(), /<xray-view shape="sphere">/);
  await assertReactPage(t, url);
});

test('VitePress, loaded directly and by client-side navigation', async (t) => {
  const dir = await build('vitepress', { 'scenes.md': `# Scenes\n\n${allScenes}\n[Home](./index.md){#go}\n` });
  const server = await site(t, { mounts: { '/': join(dir, '.vitepress/dist') } });
  const page = await open(t, `${server.url}/scenes.html`);
  await assertScenes(page);
  await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
  await page.click('#go');
  await page.waitForSelector('effect-scene', { hidden: true });
  await page.click('#go');
  await assertScenes(page);
  assert.equal(server.requests.filter(({ path }) => path.endsWith('.html')).length, 1);
  assert.deepEqual(page.complaints, []);
});

test("webpack, with two elements' own entries", async (t) => {
  const dir = await build('webpack');
  const files = { ...models, '/index.html': html('<script src="/static/main.js"></script>', allScenes) };
  const page = await open(t, (await site(t, { mounts: { '/static/': join(dir, 'dist') }, files })).url);
  await assertScenes(page);
  assert.deepEqual(page.complaints, []);
});

test('the types accept right markup and refuse wrong, for the DOM, React, Vue and Svelte', async () => {
  await build('types');
});
