// Pastes each snippet of the README and the manual into a blank page, beside the built package and the sample models.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dist, docs } from '../../docs/.vitepress/package-files.js';
import { open, screenOver, site } from '../package/support.mjs';
import { pages } from './manual.mjs';

const BLANK = `<!doctype html><meta charset="utf-8">
<script type="importmap">{"imports": {"effect-scene": "/dist/effect-scene.js"}}</script>
<style>
  effect-scene { width: 240px !important; height: auto !important; background: white !important }
  effect-scene::part(controls), effect-hotspot { display: none }
</style>
<script>
  // Scenes are held still from their first frame, since software rendering is slow.
  new MutationObserver(() => {
    for (const scene of document.querySelectorAll('effect-scene')) {
      if (!scene.hasAttribute('time')) scene.setAttribute('time', '1');
      scene.firstPicture ??= new Promise((resolve) => scene.addEventListener('effect-ready', resolve));
    }
  }).observe(document, { childList: true, subtree: true });
</script>
<body>`;
const BOX = '<effect-mesh shape="box" color="teal"></effect-mesh>';

/** A snippet as a page's body. One that only loads or defines something gets a scene to prove it. */
function asBody({ language, code }) {
  const [, defined] = /defineEffect\('([\w-]+)'/.exec(code) ?? [];
  if (language === 'js' && defined) {
    return `<script type="module">${code}</script><effect-scene><${defined}>${BOX}</${defined}></effect-scene>`;
  }
  if (language !== 'html') return undefined;
  if (code.includes('<effect-scene')) return code;
  return code.includes('<script')
    ? `${code}<effect-scene>${BOX}</effect-scene>`
    : `<effect-scene>${code}</effect-scene>`;
}

/** Runs in the page. Refining takes many frames and shows no more here, so only scenes about shadows wait for it. */
async function firstPicture(scene) {
  await customElements.whenDefined('effect-scene');
  scene.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  await (scene.hasAttribute('shadows') ? scene.settled() : Promise.race([scene.settled(), scene.firstPicture]));
}

async function assertPictures(page) {
  for (const scene of await page.$$('effect-scene')) {
    await scene.evaluate(firstPicture);
    const { data, width, height } = await screenOver(page, scene);
    // Scripts that the picture didn't wait for may still have something to say.
    await scene.evaluate((scene) => (scene.style.setProperty('display', 'none', 'important'), scene.settled()));
    const drawn = data.filter((_, at) => at % 4 === 0 && Math.min(data[at], data[at + 1], data[at + 2]) < 235).length;
    assert(drawn > width * height * 0.01, `Only ${drawn} pixels are drawn. ${page.complaints.join('\n')}`);
  }
  const unknown = await page.$$eval(':not(:defined)', (all) => all.map(({ localName }) => localName));
  assert.deepEqual([...page.complaints, ...unknown], []);
}

test('every snippet draws a picture, without a warning', async (t) => {
  const models = join(docs, 'public/models');
  const server = await site(t, {
    mounts: { '/dist/': dist, '/models/': models, '/': models },
    files: {
      '/index.html': `${BLANK}<script type="module" src="dist/effect-scene.js"></script>`,
      '/engine.webp': readFileSync(join(docs, 'effects.webp')),
    },
  });
  // One page serves most of them, so that each shader is compiled once.
  const shared = await open(t, server.url);

  for (const snippet of pages.flatMap(({ snippets }) => snippets)) {
    const body = asBody(snippet);
    if (!body) continue;
    await t.test(snippet.place, async (t) => {
      if (/<script[^>]* src=/.test(body)) {
        server.files['/own.html'] = BLANK + body;
        return assertPictures(await open(t, `${server.url}/own.html`));
      }
      shared.complaints.length = 0;
      await shared.bringToFront();
      await shared.evaluate((body) => document.body.replaceChildren(new Range().createContextualFragment(body)), body);
      await assertPictures(shared);
    });
  }
});
