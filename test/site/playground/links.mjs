import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataUrl } from '../../load/files.js';
import { site } from '../../package/support.mjs';
import { BLUE, shed } from './models.mjs';
import { firstVisit, linkTo, pictureOf } from './page.mjs';

/** Made by the first release. They must never be made again. */
const FIRST_LINK =
  '#v1.eJyzSU1LS00u0S1OTs1LVSjOSEzJzEu3VSrNy8ksUVJIzCmxVXIvOrwnT-HD_GVdSnZcCgowHbmpxRkgDQWptkpJ-RVKCsn5OflFtkolqYk5SnY2-kjK7LjgXLA9dgDwsCns';
const SECOND_LINK =
  '#v1.eNpdkEEOgyAQRfeeYsKe1C66E67RNcURSJAhMKY9XHe9WNUao93--W_y8jscBrQsq8WEUL3pQ3JKTCkGFmDNiMXITDVwoKRECy3c9pxNcci_tBW6Aeg8BudZujI_wsQwZWkpUlEihhEF9PRMp2ShZm7TGLH6xSKjEg96Cd1dDpdz1xPXTAxHu-vicf-8y4BxR7fi6nf5E9TNXlsn0M0X3zFbRQ';

test('first-version links open, a bad one says why, and a shared link gives the same text', async (t) => {
  const { page, scene, text, add, copy, press, problems, shows, tells, writes } = await firstVisit(t, FIRST_LINK);
  const go = (hash) => page.evaluate((hash) => (location.hash = hash), hash);
  assert.match(await text(), /alt="Grün 🦊"/);
  assert.deepEqual((await pictureOf(await scene())).middle, [0, 128, 128, 255]);
  await go(SECOND_LINK);
  await writes('Würfel');
  assert.deepEqual([(await pictureOf(await scene())).middle, await problems()], [[0, 255, 0, 255], '']);

  const halfTyped =
    '<effect-scene>\n <rim-hover rim-colour=red></rim-hover></effect-scene><table><td>1</table><p title="';
  await go(linkTo(halfTyped));
  await shows('.pg-problems', 'left open');
  assert.equal(await text(), halfTyped);
  await press('Undo');

  await add('shader-effect');
  const [sent, link] = [await text(), await copy('Share link', 'Link copied')];
  await go(FIRST_LINK.slice(0, -9));
  await tells('This link is damaged');
  await go(FIRST_LINK.replace('v1', 'v9'));
  await tells('format version 9');
  assert.equal(await text(), sent);
  const reader = await firstVisit(t, new URL(link).hash);
  assert.equal(await reader.text(), sent);
});

test('a link runs no script, stays in its frame, and calls no host without consent', async (t) => {
  const other = await site(t, { files: { '/blue.png': BLUE }, headers: { 'access-control-allow-origin': '*' } });
  // This URL is inside the model, where no sanitiser sees it.
  const model = dataUrl(shed(`${other.url}/blue.png`).file.text());
  const markup = `<style>@import "${other.url}/a.css"; body { --from-link: 1 }</style><script>top.ran = true</script>
    <effect-scene><effect-mesh src="${model}"></effect-mesh></effect-scene>
    <img src="${other.url}/a.png" onerror="top.ran = true" style="position: fixed; inset: 0; z-index: 999">`;
  const { page, scene, press, text, shows, tells } = await firstVisit(t, linkTo(markup));
  await tells('onerror on <img>');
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
