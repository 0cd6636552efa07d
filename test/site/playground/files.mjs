// Files come in and go out, and what is said of them is true.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { textStl } from '../../load/files.js';
import { scratch } from '../../package/support.mjs';
import { BLUE, LEFT, MIDDLE, plain, RED_SKY, row, shed } from './models.mjs';
import { assertSame, BOX, host, linkTo, PATIENCE, pictureOf, playground, unpack } from './page.mjs';

test('a dropped folder becomes a snippet that draws the same, from the view that it was turned to', async (t) => {
  const { files } = shed();
  const folder = join(scratch(files), 'shed');
  const { server, page, scene, drop, add, point, pointAt, drag, copy, text, problems, shows, writes } =
    await playground();
  const before = server.requests.length;
  await drop(folder);
  await shows('.pg-parts', MIDDLE);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);

  await add('height-gradient');
  for (const attribute of ['up-color', 'down-color']) {
    await page.locator(`effect-controls >>> [data-attribute=${attribute}] [type=text]`).fill('lime');
  }
  await point(0.5, 0.5);
  await writes('parts=');
  await page.locator(`.pg-part[title=${LEFT}]`).click();
  assert.match(await text(), / parts="Door\\, <b>&quot;front&quot;<\/b>, Wing"/);
  await page.select('.pg-tools select', '16 / 9');
  await drag(await pointAt(0.5, 0.9), 70, -20);
  const expected = await pictureOf(await scene());
  assert.deepEqual([expected.middle, expected.data.length], [[0, 255, 0, 255], 64 * 36 * 4]);

  const snippet = await copy('Copy snippet', 'My shed #1.gltf, shed.bin and maps/blue paint.png beside');
  assert.match(
    snippet,
    / camera-orbit="(?!25 20)[-\d. ]+".*>\s+<height-gradient.*\s+<effect-mesh src="My shed %231\.gltf"/,
  );
  await copy('Share link', 'send My shed #1.gltf, shed.bin and maps/blue paint.png');
  // A browser asks for the icon again, when it likes, after the address has changed.
  assert.deepEqual(
    server.requests.slice(before).filter(({ path }) => !/\/(dist\/|assets\/|icon\.svg)/.test(path)),
    [],
  );
  assert.deepEqual([...page.complaints, await problems()], ['']);
  const pasted = await host(t, { folder, page: `<!doctype html>${snippet}` });
  assertSame(await pictureOf(pasted), expected);
});

test('a file that cannot be opened leaves the work alone, and a glTF file waits for its data', async () => {
  const folder = scratch({ ...shed().files, 'broken.glb': 'glTF, but not really', 'notes.txt': '' });
  const { page, scene, drop, text, problems, shows, tells } = await playground();
  for (const [name, notice] of [
    ['broken.glb', 'Could not load broken.glb'],
    ['notes.txt', 'is not a GLB'],
    ['shed/My shed #1.gltf', 'Drop that file too'],
  ]) {
    await drop(join(folder, name));
    await shows('.pg-notice.pg-error', notice);
    assert.deepEqual([await text(), await problems()], [BOX, '']);
  }
  await drop(join(folder, 'shed/shed.bin'));
  await tells('Opened My shed #1.gltf, with warnings');
  await shows('.pg-problems', 'blue paint.png');
  await drop(join(folder, 'shed/maps/blue paint.png'));
  await page.waitForFunction(() => !document.querySelector('.pg-problems li'));
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
});

test('a link asks for each of its models once, saves nothing without them, and packs both', async (t) => {
  // Both call their data scene.bin, and one reaches out of its folder for its texture.
  const cube = row(['Cube'], (file) => ({ baseColorTexture: file.texture('../maps/blue.png') }));
  const pair = row(['A', 'B'], () => ({ baseColorFactor: [1, 0, 0, 1] }));
  const folder = scratch({
    'one/mesh/Würfel.gltf': cube.text('scene.bin'),
    'one/mesh/scene.bin': cube.bin,
    'one/maps/blue.png': BLUE,
    'two/pair.gltf': pair.text('scene.bin'),
    'two/scene.bin': pair.bin,
  });
  const markup = `<effect-scene><effect-mesh src="Würfel.gltf" position="0 3 0"></effect-mesh><effect-mesh src="assets/pair.gltf"></effect-mesh></effect-scene>`;
  const { scene, drop, press, save, text, problems, shows, tells } = await playground(markup);
  await shows('.pg-problems', 'Drop Würfel.gltf here');
  await drop(join(folder, 'one'));
  await tells('Loaded Würfel.gltf');
  await press('Save poster');
  await shows('.pg-notice.pg-error', 'Drop assets/pair.gltf first');
  await drop(join(folder, 'two'));
  await tells('Loaded pair.gltf');
  const expected = await pictureOf(await scene());
  assert.deepEqual([await text(), await problems()], [markup, '']);
  assertSame(
    await pictureOf(await host(t, { folder: unpack(await save('Download')), width: 640, height: 480 })),
    expected,
  );
});

test('a download holds each file where its model will look: by any spelling, path or ending', async () => {
  const decomposed = 'grün.png'.normalize('NFD');
  const uris = [decomposed, 'C:\\Users\\me\\b.png', '/Users/me/c.png', 'd.tex'];
  const file = row(['A'], (file) => ({ baseColorTexture: file.texture(uris[0]) }));
  for (const uri of uris.slice(1)) file.square({ material: { emissiveTexture: file.texture(uri) } });
  const pictures = Object.fromEntries([decomposed, 'b.png', 'c.png', 'd.tex'].map((name) => [name, BLUE]));
  const { drop, save, problems, tells } = await playground();
  await drop(scratch({ 'odd.gltf': file.text('odd.glbin'), 'odd.glbin': file.bin, ...pictures }));
  await tells('Opened odd.gltf.');
  assert.equal(await problems(), '');
  const folder = unpack(await save('Download'));
  for (const name of Object.keys(pictures)) assert(existsSync(join(folder, name)), name);
});

test('files of one assembly can be shown together, and replaced work is listed', async () => {
  const facet = (x) => textStl([[x, 0, 0, x + 1, 0, 0, x, 1, 0]]);
  const { page, scene, drop, press, text, writes, shows } = await playground(
    BOX.replace('camera-controls', 'alt="My box"'),
  );
  const folder = scratch({ 'left.stl': facet(0), 'right.stl': facet(5) });
  await drop(join(folder, 'left.stl'), join(folder, 'right.stl'));
  await press('Show the 2 files together');
  assert.equal((await text()).match(/<effect-mesh src="[^"]+\.stl">/g).length, 2);
  assert.deepEqual(await (await scene()).$$eval('effect-mesh', (all) => all.map((one) => one.partTree.length)), [1, 1]);
  // Steps go into the first model, and nothing says that the second's changes do.
  await press('+ Add a step');
  await shows('.pg-context', 'Step 1');
  await page.locator('.pg-elements ::-p-text(right.stl)').click();
  await shows('.pg-context', 'All steps');
  await press('Examples');
  await page.locator('.pg-menu ::-p-text(My box)').click();
  await writes('alt="My box"');
});

test('a poster has the shape of the frame, and a blank one is not saved', async () => {
  const { page, press, save, shows, writes } = await playground();
  await page.select('.pg-tools select', '2 / 1');
  const poster = await save('Save poster');
  assert.deepEqual([poster.readUInt32BE(16), poster.readUInt32BE(20)], [1200, 600]);
  await page.evaluate((hash) => (location.hash = hash), linkTo(BOX.replace('shape=', 'hidden shape=')));
  await writes('hidden');
  await press('Save poster');
  await shows('.pg-notice.pg-error', 'shows nothing');
});

test('a second model can join the first, and a new export takes the place of the old', async () => {
  const [first, second] = [
    [1, 0, 0],
    [0, 0, 1],
  ].map((color) => scratch({ 'a.glb': plain(color), 'b.glb': plain(color) }));
  const { scene, drop, press, text, problems, tells } = await playground();
  await drop(join(first, 'a.glb'));
  await tells('Opened a.glb');
  await drop(join(second, 'a.glb'));
  await tells('Loaded a.glb');
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
  await press('Undo');
  assert.deepEqual((await pictureOf(await scene())).middle, [255, 0, 0, 255]);
  await drop(join(second, 'b.glb'));
  await press('Add it to the last scene instead');
  await scene();
  assert.deepEqual([(await text()).match(/\w\.glb/g), await problems()], [['a.glb', 'b.glb'], '']);
});

test('a dropped SVG file can be a texture, and is never a page', async () => {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" onload="localStorage.ran = 1">
    <rect width="8" height="8" fill="lime"/></svg>`;
  const { page, scene, drop, press } = await playground(BOX.replace('teal', 'white'));
  await drop(join(scratch({ 'paint.svg': picture }), 'paint.svg'));
  await press('Use it as a texture');
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 255, 0, 255]);
  const tab = await page.browserContext().newPage();
  tab.setDefaultTimeout(PATIENCE);
  await tab.goto(await (await scene()).$eval('rim-hover', ({ texture }) => texture));
  await tab.close();
  assert.equal(await page.evaluate(() => localStorage.ran), undefined);
});

test('a dropped environment lights the scene', async () => {
  const markup = '<effect-scene shadows="none"><effect-mesh shape="box"></effect-mesh></effect-scene>';
  const { scene, drop, problems, writes } = await playground(markup);
  await drop(join(scratch({ 'red sky.hdr': RED_SKY }), 'red sky.hdr'));
  await writes('environment="red sky.hdr"');
  const [red, green, blue] = (await pictureOf(await scene())).middle;
  // Tone mapping takes a bright colour a little toward white.
  assert(red > 200 && green < 80 && blue === green, `The white box shows ${[red, green, blue]}`);
  assert.equal(await problems(), '');
});
