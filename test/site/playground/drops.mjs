// Files come in any order, and none is forgotten, mistaken for another or passed over in silence.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { scratch } from '../../package/support.mjs';
import { BLUE, plain, RED_SKY, shed } from './models.mjs';
import { BOX, linkTo, pictureOf, playground } from './page.mjs';

const middleOf = async (scene) => (await pictureOf(await scene())).middle;

test('a glTF file, its data and its texture open in any order', async () => {
  const folder = join(scratch(shed().files), 'shed');
  const files = { m: 'My shed #1.gltf', d: 'shed.bin', t: 'maps/blue paint.png' };
  for (const order of ['mtd', 'mdt', 'tmd', 'tdm', 'dmt', 'dtm']) {
    const { page, scene, drop, dismiss, text, problems } = await playground();
    for (const key of order) {
      await dismiss();
      await drop(join(folder, files[key]));
      await page.waitForFunction(() => notices.some((notice) => !notice.endsWith('…')));
      await scene();
    }
    assert.match(await text(), /My shed/, order);
    assert.deepEqual([await middleOf(scene), await problems()], [[0, 0, 255, 255], ''], order);
  }
});

test('a drop that comes while another is still being opened adds to it', async () => {
  const folder = join(scratch(shed().files), 'shed');
  const { page, scene, drop, tells } = await playground();
  for (const name of ['My shed #1.gltf', 'shed.bin', 'maps/blue paint.png']) await drop(join(folder, name));
  await tells('Added blue paint.png');
  await page.waitForFunction(() => !document.querySelector('.pg-problems li'));
  assert.deepEqual(await middleOf(scene), [0, 0, 255, 255]);
});

test('a model in another format is named, whatever comes with it', async () => {
  const { drop, tells, text } = await playground();
  await drop(scratch({ 'Chair.fbx': 'Kaydara FBX Binary', 'wood.png': BLUE }));
  await tells('“Chair.fbx”: its format is FBX');
  assert.equal(await text(), BOX);
});

test('an environment outlasts the next model, and no damaged file takes the place of a good one', async () => {
  const good = scratch({ 'sky.hdr': RED_SKY, ...shed().files });
  const bad = {
    'sky.hdr': RED_SKY.subarray(0, -6),
    'other.hdr': '?',
    'blue paint.png': BLUE.subarray(0, 30),
    'shed.bin': '?',
  };
  const { scene, drop, tells, text, problems } = await playground();
  await drop(join(good, 'sky.hdr'));
  await tells('environment="sky.hdr"');
  await drop(join(good, 'shed'));
  await tells('Opened');
  const before = await text();
  assert.match(before, /environment="sky.hdr"/);
  for (const name of Object.keys(bad)) {
    await drop(join(scratch(bad), name));
    await tells('Your work is as it was');
    assert.deepEqual([await middleOf(scene), await text(), await problems()], [[0, 0, 255, 255], before, ''], name);
  }
});

test("a link asks for its model, and only offers the reader's own of that name", async () => {
  const { page, scene, drop, tells, text, shows, press } = await playground();
  await drop(join(scratch({ 'scene.glb': plain([1, 0, 0]) }), 'scene.glb'));
  await tells('Opened scene.glb');
  // Two people who drop a scene.glb get the very same markup.
  await page.evaluate((hash) => (location.hash = hash), linkTo(await text()));
  await shows('.pg-problems', 'Drop scene.glb here');
  await press('Use my own scene.glb');
  assert.deepEqual(await middleOf(scene), [255, 0, 0, 255]);
});

test('a zip of a model opens, and one that is damaged or too large is refused', async () => {
  const entries = Object.entries(shed().files).map(([path, content]) => [path, Buffer.from(content)]);
  const zip = Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 }));
  const bomb = Buffer.from(zip);
  // The first file's unpacked size, in the zip's directory.
  bomb.writeUInt32LE(2e9, bomb.indexOf('PK\x01\x02') + 24);
  const folder = scratch({ 'shed.zip': zip, 'cut.zip': zip.subarray(0, 300), 'bomb.zip': bomb });
  const { scene, drop, tells, problems } = await playground();
  for (const [name, notice] of Object.entries({ cut: 'is damaged', bomb: 'more than 1 GB', shed: 'Opened My shed' })) {
    await drop(join(folder, `${name}.zip`));
    await tells(notice);
  }
  assert.deepEqual([await middleOf(scene), await problems()], [[0, 0, 255, 255], '']);
});
