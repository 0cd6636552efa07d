// The page that every doc site is given, and what a reader must then see.
import assert from 'node:assert/strict';
import { NodeIO } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { models, scene } from '../package/scenes.mjs';
import { assertCentre, open, pixels, site } from '../package/support.mjs';

const io = new NodeIO();
const green = models['/green.glb'];
const { json, resources } = await io.writeJSON(await io.readBinary(green), { basename: 'shape' });

/** Files to put beside the Markdown, which is in `folder`. The last three are named only by other files. */
export const modelsIn = (folder) => ({
  [`${folder}/green.glb`]: green,
  [`${folder}/parts/my square.gltf`]: JSON.stringify(json),
  [`${folder}/chip.obj`]: 'mtllib parts/chip.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl Wood\nf 1/1 2/1 3/1\n',
  [`${folder}/parts/shape.bin`]: resources['shape.bin'],
  [`${folder}/parts/chip.mtl`]: 'newmtl Wood\nmap_Kd -s 1 1 1 oak veneer.png\n',
  [`${folder}/parts/oak veneer.png`]: encode({ width: 1, height: 1, data: new Uint8Array([200, 150, 90, 255]) }),
});

const small = (id, content) => scene(id, content, 'alt="green.glb" style="width: 320px; height: 200px"');

// Markdown would make emphasis of the stars, a tag of `<high`, a heading of the directive and code of the last lines.
const SHADER = `
#define HALF 0.5

void color(inout Surface s) {
  float low = 2.0 *HALF* 0.2, high = 0.8;

      if (low <high && high > HALF) { s.color = vec3(low, 0.4, high); }

}
`;

export const scenes = {
  model: small(
    'model',
    `  <effect-mesh src="green.glb"></effect-mesh>\n  <effect-mesh src='chip.obj' position="1.2 0 0"></effect-mesh>`,
  ),
  shader: small(
    'shader',
    `  <shader-effect shape="box">\n\n    <script type="x-shader">${SHADER}</script>\n  </shader-effect>`,
  ),
  steps: small(
    'steps',
    `  <effect-mesh src="./parts/my%20square.gltf">
    <effect-step duration="0">Take the <b>green</b> {square}.</effect-step>

    <effect-step duration="0">
      Paint it.

      <part-style parts="Square" color="red"></part-style>
    </effect-step>
  </effect-mesh>`,
  ),
  themed: small('themed', '  <effect-mesh shape="box" color="currentcolor"></effect-mesh>'),
};

export const indented = (text, by) => text.replace(/^(?=.)/gm, ' '.repeat(by));

const SAMPLE = '<effect-scene id="sample"><effect-mesh src="green.glb"></effect-mesh></effect-scene>';

/** The page's body. `wrap` is for a host that needs something around each scene. */
export function markdown(wrap = (html) => html) {
  const [model, ...others] = Object.values(scenes).map(wrap);
  return `1.  In a list:\n\n${indented(model, 4)}\n\`\`\`html\n${SAMPLE}\n\`\`\`\n\n${others.join('\n')}\nThe *end*.\n`;
}

const shownCaption = () => {
  const step = document.querySelector('#steps [data-current]');
  const { color, backgroundColor } = getComputedStyle(step.shadowRoot.querySelector('[part=caption]'));
  return { text: step.innerText.trim(), color, backgroundColor };
};

/** Routers cross-fade pages, and themes ease their colours. */
const transitionsEnd = (page) =>
  page.waitForFunction(() =>
    document
      .getAnimations()
      .every(({ playState, effect }) => playState !== 'running' || effect.getTiming().iterations === Infinity),
  );

export async function assertDrawn(page) {
  await page.waitForSelector('#model:defined');
  await transitionsEnd(page);
  await assertCentre(page, '#model', [0, 255, 0]);
  await assertCentre(page, '#shader', [51, 102, 204]);
  await assertCentre(page, '#steps', [0, 255, 0]);
  assert.equal((await page.evaluate(shownCaption)).text, 'Take the green {square}.');
  await page.click('#steps >>> [part~=next]');
  await assertCentre(page, '#steps', [255, 0, 0]);
  assert.equal((await page.evaluate(shownCaption)).text, 'Paint it.');
}

async function assertTheme(page, isDark) {
  const isLight = (color) =>
    color
      .match(/\d+/g)
      .slice(0, 3)
      .every((value) => value > 127);
  const inkOf = (scene) =>
    getComputedStyle(scene)
      .color.match(/[\d.]+/g)
      .map(Number);
  await page.waitForFunction(`(${inkOf})(document.querySelector('#themed'))[0] > 127 === ${isDark}`);
  await transitionsEnd(page);
  const [red, green, blue, alpha = 1] = await page.$eval('#themed', inkOf);
  // Five pixels in from the corner is the page itself.
  const paper = await pixels(page, '#themed').then(({ width, data }) => data.slice((5 * width + 5) * 4));
  await assertCentre(
    page,
    '#themed',
    [red, green, blue].map((ink, at) => ink * alpha + paper[at] * (1 - alpha)),
  );
  const { color, backgroundColor } = await page.evaluate(shownCaption);
  assert.deepEqual([isLight(color), isLight(backgroundColor)], [isDark, !isDark]);
}

const follow = (page, text) =>
  page.evaluate((text) => [...document.links].find((link) => link.textContent === text).click(), text);

/**
 * Calls `build` with the site's URL, and reads the site in `folder` under /manual/.
 * Its `home` page has no scene, and links to `guide` as "See the scenes",
 * which links back as "Go home". `isRouting` runs in the page, and `darken` works the theme's switch.
 */
export async function assertSite(t, folder, { home = '', guide, isRouting, darken, build }) {
  const server = await site(t, { mounts: { '/manual/': folder } });
  const urlOf = (path) => `${server.url}/manual/${path}`;
  await build(urlOf(''));

  await t.test('draws models beside the page, an inline shader and steps, under a sub-path', async (t) => {
    const page = await open(t, urlOf(guide));
    await assertDrawn(page);
    assert.equal(await page.$eval('#model', (scene) => scene.closest('li') && scene.alt), 'green.glb');
    assert((await page.$$eval('pre', (blocks) => blocks.map((block) => block.textContent.trim()))).includes(SAMPLE));
    assert.equal(await page.$eval('em', (em) => em.parentNode.textContent), 'The end.');
    assert.deepEqual(page.complaints, []);
  });

  await t.test('draws after instant navigation, and follows the dark theme', async (t) => {
    const page = await open(t, urlOf(home));
    await page.waitForFunction(isRouting);
    await page.waitForNetworkIdle();
    assert.equal(await page.evaluate(() => !!customElements.get('effect-scene')), false, 'loaded with no scene');
    await page.evaluate(() => (window.isSameDocument = true));
    await follow(page, 'See the scenes');
    await assertDrawn(page);
    // A router that keeps a copy of the page keeps the reader's step with it.
    await page.click('#steps >>> [part~=back]');
    await follow(page, 'Go home');
    await page.waitForFunction(() => !document.querySelector('effect-scene'));
    // Turbo shows its copy while it fetches the page, and throws if the reader leaves before the answer has been read.
    await page.waitForNetworkIdle();
    await page.evaluate(() => history.back());
    await assertDrawn(page);
    assert(await page.evaluate(() => window.isSameDocument));
    await assertTheme(page, false);
    await page.evaluate(darken);
    await assertTheme(page, true);
    assert.deepEqual(page.complaints, []);
  });
  return urlOf;
}
