import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { dataUrl, Gltf } from '../load/files.js';
import { open, scratch, site } from '../package/support.mjs';
import { BASE } from './built-site.mjs';
import { built, pictureOf, playground } from './playground-page.mjs';

/** Made by the first release. It must never be made again. */
const FIRST_LINK =
  '#v1.eJyzSU1LS00u0S1OTs1LVSjOSEzJzEu3VSrNy8ksUVJIzCmxVXIvOrwnT-HD_GVdSnZcCgowHbmpxRkgDQWptkpJ-RVKCsn5OflFtkolqYk5SnY2-kjK7LjgXLA9dgDwsCns';
const linkTo = (markup) => `#v1.${deflateSync(markup).toString('base64url')}`;

/** One blue pixel. */
const BLUE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12NgYPgPAAEDAQDZqt2zAAAAAElFTkSuQmCC',
  'base64',
);
const [MIDDLE, LEFT] = ['Door, <b>"front"</b>', 'Wing'];

/** Three blue squares in a row, as a glTF file with its data and its texture beside it. */
function shedFiles(texture = 'maps/blue paint.png') {
  const file = new Gltf();
  const material = {
    pbrMetallicRoughness: { baseColorTexture: file.texture(texture) },
    extensions: { KHR_materials_unlit: {} },
  };
  file.json.extensionsUsed = ['KHR_materials_unlit'];
  [LEFT, MIDDLE, 'Porch'].forEach((name, at) =>
    file.square({ material, node: { name, translation: [at * 2.2, 0, 0] } }),
  );
  return {
    file,
    files: { 'shed/My shed #1.gltf': file.text('shed.bin'), 'shed/shed.bin': file.bin, [`shed/${texture}`]: BLUE },
  };
}

test('a dropped folder becomes a snippet that draws the same on a blank page', async (t) => {
  const folder = join(scratch(shedFiles().files), 'shed');
  const { server, page, scene, drop, shows, add, press, copy, text } = await playground(t);
  const before = server.requests.length;
  await drop(folder);
  await shows('.pg-parts', MIDDLE);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);

  await add('height-gradient');
  for (const attribute of ['up-color', 'down-color']) {
    await (
      await page.waitForSelector(`effect-controls >>> [data-attribute=${attribute}] [type=text]`, { visible: true })
    ).click();
    await page.keyboard.type('lime');
  }
  const box = await (await page.$('.pg-stage iframe')).boundingBox();
  await scene();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await shows('.cm-content', 'parts=');
  await press(LEFT);
  await add('outline-view');
  assert.match(await text(), / parts="Door\\, <b>&quot;front&quot;<\/b>, Wing"/);
  const expected = await pictureOf(await scene());
  assert.deepEqual(expected.middle, [0, 255, 0, 255]);

  const snippet = await copy('Copy snippet', 'Snippet copied');
  assert.match(snippet, / src="My shed %231\.gltf"/);
  assert.deepEqual(
    server.requests.slice(before).filter(({ path }) => !/^(dist|assets|models|icon)\b/.test(path.replace(BASE, ''))),
    [],
  );
  assert.deepEqual([...page.complaints, await page.$eval('.pg-problems', (list) => list.innerText)], ['']);

  const size = `<style>effect-scene { width: ${box.width}px; height: ${box.height}px }</style>`;
  const host = await site(t, {
    mounts: { '/': folder, '/dist/': join(built, 'dist') },
    files: { '/index.html': `<!doctype html>${size}${snippet}` },
  });
  const blank = await open(t, host.url);
  const actual = await pictureOf(await blank.waitForSelector('effect-scene:defined'));
  assert.equal(actual.data.length, expected.data.length);
  assert.equal(actual.data.filter((value, at) => Math.abs(value - expected.data[at]) > 2).length, 0);
  assert.deepEqual(blank.complaints, []);
});

test('typing keeps the camera and the model, and shows a mistake while it lasts', async (t) => {
  const markup = '<effect-scene camera-controls><rim-hover src="models/robot.glb"\n></rim-hover></effect-scene>';
  const { server, page, scene, shows, press, text } = await playground(t, linkTo(markup));
  const first = await scene();
  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.mouse.move(620, 300, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  const turned = await pictureOf(await scene());

  await page.click('.cm-line');
  await page.keyboard.press('End');
  await page.keyboard.type(' rim-power="x"');
  await shows('.pg-problems', 'rim-power="x" is not a number');
  for (const key of ['ArrowLeft', 'Backspace', '5']) await page.keyboard.press(key);
  await page.waitForFunction(() => !document.querySelector('.pg-problems li'));
  assert.equal(await page.$eval('effect-controls >>> [data-attribute=rim-power] input', (field) => field.value), '5');
  assert(await first.evaluate((scene) => scene.isConnected));
  assert.deepEqual(await pictureOf(first), turned);
  assert.equal(server.requests.filter(({ path }) => path.endsWith('.glb')).length, 1);

  // A control's change goes in behind the cursor, which stays where it was.
  await press('Start from this view');
  await page.focus('.cm-content');
  await page.keyboard.type('5');
  assert.match(
    await text(),
    /^<effect-scene camera-controls camera-position="[-\d. ]+" camera-target=.* rim-power="55"\n>/,
  );
});

test('a first-version link opens, and a shared link gives the same text', async (t) => {
  const { scene, text, add, copy } = await playground(t, FIRST_LINK);
  assert.match(await text(), /alt="Grün 🦊"/);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 128, 128, 255]);
  await add('shader-effect');
  const [sent, link] = [await text(), await copy('Share link', 'Link copied')];
  const reader = await playground(t, new URL(link).hash);
  assert.equal(await reader.text(), sent);
});

test('a link to a model that is not there asks for it, and draws it once it is chosen', async (t) => {
  const { files } = shedFiles();
  const folder = scratch(files);
  const markup = '<effect-scene shading="unlit"><effect-mesh src="My shed %231.gltf"></effect-mesh></effect-scene>';
  const { page, scene, shows, text } = await playground(t, linkTo(markup));
  await shows('.pg-problems', 'Drop My shed');
  await (await page.$('.pg-toolbar [multiple]')).uploadFile(...Object.keys(files).map((path) => join(folder, path)));
  await shows('.pg-parts', MIDDLE);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
  assert.deepEqual([await text(), await page.$eval('.pg-problems', (list) => list.innerText)], [markup, '']);
});

test('a link that cannot be read says why', async (t) => {
  const { page, shows } = await playground(t, FIRST_LINK.slice(0, -9));
  await shows('.pg-notices', 'This link is damaged');
  await page.evaluate((hash) => (location.hash = hash), FIRST_LINK.replace('v1', 'v9'));
  await shows('.pg-notices', 'format version 9');
});

test('a link runs no script, stays in its frame, and calls no host without consent', async (t) => {
  const other = await site(t, { files: { '/blue.png': BLUE }, headers: { 'access-control-allow-origin': '*' } });
  // This URL is inside the model, where no sanitiser sees it.
  const model = dataUrl(shedFiles(`${other.url}/blue.png`).file.text());
  const markup = `<style>@import "${other.url}/a.css"; body { --from-link: 1 }</style><script>top.ran = true</script>
    <effect-scene><effect-mesh src="${model}"></effect-mesh></effect-scene>
    <img src="${other.url}/a.png" onerror="top.ran = true" style="position: fixed; inset: 0; z-index: 999">`;
  const { page, scene, shows, press, text } = await playground(t, linkTo(markup));
  await shows('.pg-notices', 'onerror on <img>');
  await shows('.pg-consent', `127.0.0.1:${other.port}`);
  assert.doesNotMatch(await text(), /top\.ran/);
  const seen = await page.evaluate(() => [
    window.ran ?? false,
    getComputedStyle(document.body).getPropertyValue('--from-link'),
  ]);
  assert.deepEqual([...seen, other.requests], [false, '', []]);

  const blocked = await scene();
  await blocked.evaluate((scene) => scene.remove());
  await press('Load them');
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
});

test('on a phone it fits, every example draws without a warning, and a poster is saved', async (t) => {
  const phone = { width: 360, height: 700, hasTouch: true, isMobile: true };
  const { page, scene, press, shows } = await playground(t, '', phone);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  for (const title of await page.$$eval('.pg-toolbar option:not([hidden])', (all) => all.map(({ value }) => value))) {
    await page.select('.pg-toolbar select', title);
    const { data } = await pictureOf(await scene());
    assert(data.filter((alpha, at) => at % 4 === 3 && alpha).length > data.length / 100, `${title} is empty`);
    assert.equal(await page.$eval('.pg-problems', (list) => list.innerText), '');
  }
  for (const tab of await page.$$('.pg-tabs button')) {
    await tab.tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
  }

  const downloadPath = scratch();
  const driver = await page.browser().target().createCDPSession();
  const browserContextId = page.browserContext().id;
  await driver.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    browserContextId,
    downloadPath,
    eventsEnabled: true,
  });
  const saved = new Promise((done) =>
    driver.on('Browser.downloadProgress', ({ state }) => state === 'completed' && done()),
  );
  await press('Save poster');
  await Promise.all([saved, shows('.pg-notices', 'poster.png')]);
  assert.equal(readFileSync(join(downloadPath, 'poster.png')).readUInt32BE(16), phone.width);
});

test('the controls are fetched by their tag alone, and work under a strict policy', async (t) => {
  const server = await site(t, {
    mounts: { '/': built },
    files: {
      '/strict.html':
        '<!doctype html><script type="module" src="/dist/effect-scene.js"></script><effect-scene><rim-hover id="rim"></rim-hover></effect-scene>',
    },
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  const page = await open(t, `${server.url}/strict.html`);
  await (await page.waitForSelector('effect-scene:defined')).evaluate((scene) => scene.settled());
  assert(!server.requests.some(({ path }) => path.includes('panel')));
  await page.evaluate(() =>
    document.body.prepend(Object.assign(document.createElement('effect-controls'), { for: 'rim' })),
  );
  await (await page.waitForSelector('effect-controls >>> .lil-slider', { visible: true })).tap();
  assert.equal(await page.$eval('#rim', (rim) => rim.getAttribute('rim-power')), '4');
  assert.deepEqual(page.complaints, []);
  assert.match(readFileSync(join(built, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^lil-gui /m);
});
