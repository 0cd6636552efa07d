// Pastes each snippet of the README and the manual into a blank page, beside the built package and the sample models,
// and moves its controls.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tunedOn } from '../../docs/.vitepress/tuned-on.js';
import { dist, docs } from '../../docs/.vitepress/package-files.js';
import { open, screenOver, site } from '../package/support.mjs';
import { pages } from './manual.mjs';
import { moveControls } from './move-controls.mjs';
import { spareTheRenderer } from '../tools/spare.mjs';

const BLANK = `<!doctype html><meta charset="utf-8">
<script type="importmap">{"imports": {"effect-scene": "/dist/effect-scene.js"}}</script>
<style>
  effect-scene { width: 160px !important; height: auto !important; min-height: 0 !important; background: white !important }
  effect-scene::part(controls), effect-hotspot { display: none }
  effect-controls { width: 400px !important; max-width: none !important; opacity: 0 }
</style>
<script>(${spareTheRenderer})(1.3)</script>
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
  return /^\s*<script(?! type="x-shader")/m.test(code)
    ? `${code}<effect-scene>${BOX}</effect-scene>`
    : `<effect-scene>${code}</effect-scene>`;
}

const examples = pages.flatMap(({ path, snippets }) => {
  const first = snippets.find(({ code }) => code.includes('<effect-scene'));
  return snippets.flatMap((snippet) => {
    const body = asBody(snippet);
    return body ? { body, place: snippet.place, tuned: snippet === first && tunedOn(path.slice('docs/'.length)) } : [];
  });
});

/** Runs in the page. */
async function show(scene) {
  await customElements.whenDefined('effect-scene');
  scene.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  await scene.settled();
}

/** Runs in the page. The snippet before goes out of sight, where it keeps its models and programs for later ones. */
function paste(body) {
  const attic = Object.assign(document.createElement('div'), { hidden: true });
  document.documentElement
    .appendChild(attic)
    .attachShadow({ mode: 'open' })
    .append(...document.body.childNodes);
  document.body.append(new Range().createContextualFragment(body));
}

async function assertPictures(page) {
  for (const scene of await page.$$('effect-scene')) {
    await scene.evaluate(show);
    const { data, width, height } = await screenOver(page, scene);
    const drawn = data.filter((_, at) => at % 4 === 0 && Math.min(data[at], data[at + 1], data[at + 2]) < 235).length;
    assert(drawn > width * height * 0.01, `Only ${drawn} pixels are drawn. ${page.complaints.join('\n')}`);
  }
  const unknown = await page.$$eval(':not(:defined)', (all) => all.map(({ localName }) => localName));
  assert.deepEqual([...page.complaints, ...unknown], []);
}

test('every snippet draws a picture, without a warning, and every control changes it or says why it cannot', async (t) => {
  const models = join(docs, 'public/models');
  const server = await site(t, {
    mounts: { '/dist/': dist, '/models/': models, '/': models },
    files: {
      '/index.html': `${BLANK}<script type="module" src="dist/effect-scene.js"></script>`,
      '/engine.webp': readFileSync(join(docs, 'engine.gif')),
    },
  });
  // One page serves most of them, so that each shader is compiled once.
  const shared = await open(t, server.url);

  let moved = 0;
  for (const { body, place, tuned } of examples) {
    await t.test(place, async (t) => {
      if (/<script[^>]* src=/.test(body)) {
        server.files['/own.html'] = BLANK + body;
        return assertPictures(await open(t, `${server.url}/own.html`));
      }
      shared.complaints.length = 0;
      await shared.bringToFront();
      await shared.evaluate(paste, body);
      const [, drawing] = /defineDrawing\('([\w-]+)'/.exec(body) ?? [];
      if (drawing) await shared.waitForFunction((tag) => customElements.get(tag), {}, drawing);
      await assertPictures(shared);
      if (!tuned && !body.includes('<effect-controls')) return;
      const { working, dead, excused } = await shared.evaluate(moveControls, tuned);
      if (excused.length) t.diagnostic(excused.join('; '));
      assert.deepEqual([...dead, ...shared.complaints], []);
      assert(working > 0);
      moved += working;
    });
  }
  assert(moved > 90, `Only ${moved} controls were found.`);
});
