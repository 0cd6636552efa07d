// Adding a reader's choices by pointing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneWith } from './models.mjs';
import { host, pictureOf, playground, unpack } from './page.mjs';

test('colours and a switch are offered for a part, and work in the download', async (t) => {
  const { page, scene, press, point, writes, text, problems, save } = await playground(sceneWith(' '));
  await point(0.5, 0.5);
  for (const [words, color] of [
    ['Red <hot>', '#ff0000'],
    ['Blue', '#0000ff'],
  ]) {
    await press('Choice');
    await page.$eval('.pg-offer [type=color]', (input, color) => (input.value = color), color);
    await page.type('.pg-offer [type=text]', `${words}\n`);
    await writes(color);
  }
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 0, 255, 255]);
  await page.locator('.pg-color input').fill('#00ff00');
  await writes('#00ff00');
  await press('Choice');
  await press('Show or hide');
  await writes('unchecked="show-b"');
  assert.equal((await text()).match(/<fieldset>|<form>/g).length, 2);
  assert.equal(await problems(), '');

  const published = await host(t, { folder: unpack(await save('Download')) });
  const choose = async (words) => {
    await published.frame.locator(`::-p-aria(${words})`).click();
    return (await pictureOf(published)).middle;
  };
  assert.deepEqual(await choose('Red <hot>'), [255, 0, 0, 255]);
  assert.equal((await choose('B[role="checkbox"]'))[3], 0);
});

test('a part becomes the label of a checkbox, in one step of Undo', async () => {
  const { scene, press, point, writes, text } = await playground(sceneWith(' '));
  const before = await text();
  await point(0.5, 0.5);
  await press('Choice');
  await press('Click to tick');
  await writes('linked-to="pick-b"');
  await point(0.5, 0.5);
  await (await scene()).frame.waitForSelector('#pick-b:checked');
  await press('Undo');
  assert.equal(await text(), before);
});

test('a form keeps its choices, but no field to type in and no address', async () => {
  const form = `<form action="sent"><input type="password"><input type="radio" name="a" id="a" checked><input></form>`;
  const { scene } = await playground(sceneWith(' ') + form);
  const kept = await (await scene()).frame.$eval('form', ({ outerHTML }) => outerHTML);
  assert.equal(kept, '<form><input type="radio" name="a" id="a" checked=""></form>');
});
