// From a dropped assembly to a downloaded guide, by pointing alone.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../../package/support.mjs';
import { plain } from './models.mjs';
import { assertSame, BOX, DESKTOP, host, PHONE, pictureOf, playground, unpack } from './page.mjs';

/** The row is 6.4 long and shown at size 1. */
const UNIT = 1 / 6.4;
const numbers = (text, attribute) => new RegExp(` ${attribute}="(.*?)"`).exec(text)[1].split(' ').map(Number);

function assertNear(actual, expected, tolerance) {
  assert(
    expected.every((value, at) => Math.abs(actual[at] - value) <= tolerance),
    `${actual} is not ${expected}`,
  );
}

/** The point of the page that shows a point of the world, on the row's plane. It is found by picking. */
const pointOf = async (scene, wanted) => {
  const [x, y] = await scene.evaluate(async (scene, [wantedX, wantedY]) => {
    const box = scene.getBoundingClientRect();
    let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const at = async (x, y) => (await scene.pick(x, y)).position;
    const [here, right, down] = [await at(x, y), await at(x + 10, y), await at(x, y + 10)];
    for (let now = here, round = 0; round < 3; round++, now = await at(x, y)) {
      x += ((wantedX - now[0]) * 10) / (right[0] - here[0]);
      y += ((wantedY - now[1]) * 10) / (down[1] - here[1]);
    }
    return [(x - box.x) / box.width, (y - box.y) / box.height];
  }, wanted);
  return [x, y];
};

for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a dropped assembly becomes a three-step guide that draws the same from its zip, on a ${device}`, async (t) => {
    const folder = scratch({ 'Gear box.glb': plain([0, 0, 1], ['Bolt', 'Case', 'Bolt']) });
    const {
      page,
      scene,
      press,
      point,
      pointAt,
      drag,
      tab,
      text,
      focused,
      save,
      problems,
      shows,
      tells,
      writes,
      dismiss,
    } = await playground(BOX, viewport);
    const click = async (x, y) => point(...(await pointOf(await scene(), [x * UNIT, y * UNIT])));
    /** Picking can't find the very corner, so it goes on from two points inside. */
    const clickCorner = async (x, y) => {
      const near = await pointOf(await scene(), [0.5 * x * UNIT, 0.5 * y * UNIT]);
      const far = await pointOf(await scene(), [0.75 * x * UNIT, 0.75 * y * UNIT]);
      await point(2 * far[0] - near[0], 2 * far[1] - near[1]);
    };
    const addStep = async (words) => {
      await tab('Steps');
      await press('+ Add a step');
      await page.keyboard.type(words);
    };
    await (await page.$('.pg-toolbar [multiple]')).uploadFile(join(folder, 'Gear box.glb'));
    await tells('Opened Gear box.glb');
    await dismiss();

    await addStep('Measure <the> case');
    await press('Measure');
    await (await scene()).waitForSelector('>>> #ruler');
    await clickCorner(-1, -1);
    await shows('.pg-context', 'the other end');
    await clickCorner(1, -1);
    await writes('<effect-dimension');
    // Each end has snapped to a corner.
    assertNear([...numbers(await text(), 'from'), ...numbers(await text(), 'to')], [-1, -1, 0, 1, -1, 0], 0.001);

    await addStep('Pull the bolt');
    await press('Label');
    await click(2.7, 0.5);
    await shows('.pg-attributes', 'effect-hotspot');
    await focused('.pg-words input');
    await page.keyboard.type('M6 & washer');
    assert.match(await text(), /<effect-hotspot anchor="Bolt\[2]" anchor-point="[^"]+" leader>M6 & washer</);
    assertNear(numbers(await text(), 'anchor-point'), [0.5, 0.5, 0], 0.06);
    await press('Move');
    await click(2.2, -0.5);
    await shows('.pg-context', 'Drag an arrow');
    const arrow = await (await (await scene()).$('[aria-label="Move along y"] span')).boundingBox();
    // The camera fits the moved part only once it is let go.
    const distance = async () => (await scene()).evaluate((scene) => scene.getCameraView().distance);
    const before = await distance();
    await drag([arrow.x + arrow.width / 2, arrow.y + arrow.height / 2], 0, -25, async () =>
      assert.equal(await distance(), before),
    );
    assert.notEqual(await distance(), before);
    const [x, y, z] = numbers(await text(), 'move');
    assert(x === 0 && y > 0.03 && z === 0, `It has moved by ${[x, y, z]}`);
    await press('Undo');
    assert.doesNotMatch(await text(), /part-style/);
    await press('Redo');
    assert.match(await text(), /<part-style parts="Bolt\[2]" move=/);

    await drag(await pointAt(0.4, 0.75), 30);
    await addStep('Clean the case');
    await press('Select');
    await click(-2.2, 0);
    await shows('.pg-context', 'Bolt[1]');
    await press('Hide');
    await click(0, 0);
    await shows('.pg-context', 'Case');
    await page.$eval(
      '.pg-color input',
      (input) => ((input.value = '#ff0000'), input.dispatchEvent(new Event('input'))),
    );
    await press('Isolate');
    await press('Pick nothing');
    assert.match(
      await text(),
      /"Bolt\[1]" opacity="0">.*\s+.*"Case" color="#ff0000">.*\s+.*"!Case, !Bolt\[1]" opacity="0.15"/,
    );
    await press('Move the step earlier');
    const captions = ['Measure <the> case', 'Clean the case', 'Pull the bolt'];
    assert.deepEqual(await page.$$eval('.pg-steps li input', (all) => all.map(({ value }) => value)), captions);

    const expected = [];
    for (const step of [1, 2, 3]) {
      await press(`Show step ${step}`);
      expected.push(await pictureOf(await scene()));
    }
    assert.deepEqual(
      expected.map(({ middle }) => middle.slice(0, 3)),
      [
        [0, 0, 255],
        [255, 0, 0],
        [0, 0, 255],
      ],
    );
    assert.deepEqual([...page.complaints, await problems()], ['']);

    const site = unpack(await save('Download'));
    assert(
      ['poster.png', 'Gear box.glb', 'dist/THIRD-PARTY-NOTICES.txt'].every((path) => existsSync(join(site, path))),
    );
    const published = await host(t, { folder: site, ...(await (await scene()).boundingBox()) });
    for (const [at, picture] of expected.entries()) {
      await published.evaluate((scene, step) => (scene.step = step), at + 1);
      assertSame(await pictureOf(published), picture);
    }
  });
}

test('a label is pinned to the spot on an STL file, and on a shape that has been moved and turned', async () => {
  const facet = 'facet normal 0 0 1\nouter loop\nvertex 0 0 5\nvertex 90 0 5\nvertex 0 90 5\nendloop\nendfacet';
  const markup = `<effect-scene shading="unlit" projection="orthographic" camera-position="0 0 5" camera-target="0 0 0">
  <effect-mesh src="data:model/stl,${encodeURIComponent(`solid\n${facet}\nendsolid`)}" size="1" position="-1 0 0"></effect-mesh>
  <effect-mesh shape="box" position="1 0 0" rotation="0 0 90" scale="2 1 1"></effect-mesh>
</effect-scene>`;
  const { press, point, text, writes } = await playground(markup);
  const height = 10 * Math.tan(Math.PI / 12);
  const click = (x, y) => point(0.5 + (x * 0.75) / height, 0.5 - y / height);
  await press('Label');
  await click(-1.3, -0.1);
  await writes('anchor-point');
  assertNear(numbers(await text(), 'anchor-point'), [18, 36, 5], 1);
  await click(1.2, 0.6);
  await writes('<effect-hotspot position');
  assertNear(numbers(await text(), 'position(?=[^>]* leader)'), [0.3, -0.2, 0.5], 0.02);
});
