// Installs the plugin's zip in a real WordPress, and works there as an Author, whose posts WordPress filters.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { zipSync } from 'fflate';
import { models } from '../package/scenes.mjs';
import { assertCentre, dist, isNear, open, root, scratch } from '../package/support.mjs';
import {
  assertPreview,
  BLOCK,
  field,
  fill,
  follow,
  logIn,
  newPost,
  press,
  preview,
  publish,
  rest,
  uploadBytes,
} from './wordpress/editor.mjs';
import { startWordPress } from './wordpress/site.mjs';

const GREEN = models['/green.glb'];

const GLTF = await new NodeIO().writeJSON(await new NodeIO().readBinary(GREEN), { basename: 'my data' });

/** Everything in it is something that one of WordPress's filters would rewrite. */
const SHADER = `uniform float amount;

// It's "red" -- or [gallery] :) ... 3x4 in Wordpress
void color(inout Surface s) {
  float levels[2];
  for (int i = 0; i<2 && amount > 0.5; i++) levels[i] = 1.0;

  s.color = vec3(levels[1], 0.0, 0.0);
}`;

const DOWNLOAD = `<!doctype html>
<meta name="effect-scene-download" content="version=2&amp;poster=poster.png">
<script type="module" src="dist/effect-scene.js"></script>

<effect-scene shading="unlit" poster="poster.png" alt="Red & square > round">
  <shader-effect src="./models/my%20square.gltf" shader="red.glsl" amount="1"></shader-effect>

  <effect-step>Fit the <b>plate</b>.</effect-step>
  <effect-step>Done.</effect-step>
</effect-scene>`;

/** Each way in would set `window.ran`. */
const HOSTILE = `<effect-scene shading="unlit" onmouseover="top.ran=1" oneffect-ready="top.ran=1">
  <shader-effect shape="box" color="lime" tabindex="0" autofocus onfocus="top.ran=1" ONPOINTERMOVE=top.ran=1>
    <script type="text/javascript" type="x-shader">top.ran=1</script>
  </shader-effect>
  <effect-hotspot position="9 9 0"><a href="javascript:top.ran=1">Link</a><img src="data:," onerror="top.ran=1"></effect-hotspot>
</effect-scene>
<form action="/"><input type="password"></form>
<script>top.ran=1</script><svg onload="top.ran=1"></svg><iframe srcdoc="<script>top.ran=1</script>"></iframe>
<i title='<script type="x-shader" name="x onmouseover=top.ran=1 "></script>'>a</i>
<i title='<effect-scene alt=" onmouseover=top.ran=1 ">'>b</i><!--><img src="data:," onerror="top.ran=1">-->`;

const blockOf = (attributes, html = '') =>
  `<!-- wp:effect-scene/scene ${JSON.stringify(attributes)} -->\n<figure class="wp-block-effect-scene-scene">${html}</figure>\n<!-- /wp:effect-scene/scene -->`;

async function assertInert(page, selector) {
  const found = await page.$$eval(`${selector} *`, (elements) => [
    ...elements
      .filter((it) => it.matches('script:not([type=x-shader]), iframe, svg, [action], input, [href^=javascript]'))
      .map((it) => it.outerHTML),
    ...elements.flatMap((it) => it.getAttributeNames()).filter((name) => name.startsWith('on')),
  ]);
  assert.deepEqual(found, []);
  assert.equal(await page.evaluate(() => top.ran), undefined);
}

/** The colour at the centre of an image. */
const centreOf = (page, selector) =>
  page.$eval(selector, async (image) => {
    const bitmap = await createImageBitmap(await (await fetch(image.src)).blob());
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(bitmap, -bitmap.width / 2, -bitmap.height / 2);
    return [...context.getImageData(0, 0, 1, 1).data];
  });

/** Sets a one-colour gradient, which is exact in an unlit scene. */
async function paint(page, color) {
  for (const name of ['up-color', 'down-color']) await fill(page, name, color);
}

test('WordPress', async (t) => {
  const { url, php, log, stop } = await startWordPress();
  t.after(stop);
  const files = scratch({
    'square.glb': GREEN,
    'scene.zip': zipSync({
      'index.html': Buffer.from(DOWNLOAD),
      'poster.png': Buffer.from('unused'),
      'red.glsl': Buffer.from(SHADER),
      'models/my square.gltf': Buffer.from(JSON.stringify(GLTF.json)),
      'models/my data.bin': Object.values(GLTF.resources)[0],
    }),
  });
  const text = async (path) => (await fetch(url + path)).text();
  const choose = async (page, name) => (await page.$(`${BLOCK} input[type=file]`)).uploadFile(join(files, name));

  // PHP here has its default limit on an upload, 2 MB, as some hosts do.
  const admin = await logIn(t, url, 'admin');
  await admin.goto(`${url}/wp-admin/plugin-install.php?tab=upload`);
  await (await admin.$('#pluginzip')).uploadFile(join(dist, 'effect-scene-wordpress.zip'));
  await follow(admin, '#install-plugin-submit');
  await follow(admin, 'a[href*="action=activate"]');
  await admin.waitForSelector('tr.active[data-plugin="effect-scene/effect-scene.php"]');

  const author = await logIn(t, url, 'author');
  const post = (content) => rest(author, '/wp/v2/posts', { title: 'A post', status: 'publish', content });
  let id;

  await t.test('a WordPress Author uploads, inserts, tunes, publishes and views', async (t) => {
    await newPost(author, url, 'A square');
    await choose(author, 'square.glb');
    await (await field(author, 'shading')).select('unlit');
    await fill(author, 'alt', 'Tom’s "square" & <more>');
    await assertPreview(author, [0, 255, 0]);
    await (await field(author, 'Add an effect')).select('height-gradient');
    await paint(author, 'red');
    await assertPreview(author, [255, 0, 0]);
    id = await publish(author);

    const page = await open(t, `${url}/?p=${id}`);
    await assertCentre(page, 'effect-scene', [255, 0, 0]);
    assert.equal(await page.$eval('effect-scene', (scene) => scene.alt), 'Tom’s "square" & <more>');
    assert.deepEqual(page.complaints, []);
  });

  await t.test('a WordPress Author edits it again, and only a change renews the poster', async (t) => {
    const stored = () => author.evaluate(() => wp.data.select('core/block-editor').getBlocks()[0].attributes);
    await author.goto(`${url}/wp-admin/post.php?post=${id}&action=edit`);
    await assertPreview(author, [255, 0, 0]);
    const before = await stored();
    assert.equal(before.version, 1);
    await author.click(BLOCK);
    await (await field(author, 'Element to set')).select('1');
    assert.equal(await (await field(author, 'up-color')).evaluate((input) => input.value), 'red');
    await paint(author, 'blue');
    await publish(author);
    await assertCentre(await open(t, `${url}/?p=${id}`), 'effect-scene', [0, 0, 255]);
    const { posterId } = await stored();
    assert.notEqual(posterId, before.posterId);

    await author.click('.editor-post-title__input');
    await author.keyboard.sendCharacter('!');
    await publish(author);
    assert.equal((await stored()).posterId, posterId);
  });

  await t.test('WordPress loads the script only with a scene, and its feeds and API get the poster', async () => {
    assert.match(await text(`/?p=${id}`), /effect-scene\.classic\.js/);
    assert.doesNotMatch(await text('/?p=1'), /plugins\/effect-scene/);
    const { content } = JSON.parse(await text(`/?rest_route=/wp/v2/posts/${id}`));
    for (const html of [await text('/?feed=rss2'), content.rendered]) {
      assert.match(html, /<img [^>]*scene-poster[^>]*\.png/);
      assert.doesNotMatch(html, /<effect-scene/);
    }
  });

  await t.test("WordPress takes the playground's zip, and leaves its shader as written", async (t) => {
    await newPost(author, url, 'From the playground');
    await choose(author, 'scene.zip');
    await assertPreview(author, [255, 0, 0]);
    const page = await open(t, `${url}/?p=${await publish(author)}`);
    await assertCentre(page, 'effect-scene', [255, 0, 0]);
    assert.equal(await page.$eval('shader-effect script', (script) => script.text), SHADER);
    assert.equal(await page.$eval('effect-step', (step) => step.innerHTML), 'Fit the <b>plate</b>.');
    assert.deepEqual(page.complaints, []);
  });

  await t.test("WordPress's filters leave every example of the playground whole", async () => {
    const folder = join(root, 'docs/playground/examples');
    const examples = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    const choice = `<label><input type="radio" name="finish" id="gold" checked> Gold</label>
      <effect-scene><shader-lab _RimPower="2" on-color="red" parts="a > b, [c]"></shader-lab></effect-scene>`;
    for (const markup of [...examples, choice]) {
      const { id } = await post(blockOf({ version: 1, markup: encodeURIComponent(markup) }));
      const [written, shown] = await author.evaluate(
        (...pages) =>
          pages.map((html) =>
            [
              ...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('.wp-block-effect-scene-scene *'),
            ].map((it) => [
              it.localName,
              it.matches('script')
                ? it.text || decodeURIComponent(it.dataset.source)
                : [...it.attributes].map(({ name, value }) => `${name}=${name === 'style' ? it.style.cssText : value}`),
            ]),
          ),
        blockOf({}, markup),
        await text(`/?p=${id}`),
      );
      assert(written.length > 1);
      assert.deepEqual(shown, written);
    }
  });

  await t.test('WordPress takes pasted markup, and a model from its media library', async () => {
    await newPost(author, url, 'Pasted');
    await press(author, 'Paste markup');
    await fill(
      author,
      'Markup',
      '<effect-scene shading="unlit" onclick="x"><rim-hover src="lost.glb"></rim-hover></effect-scene>',
    );
    await press(author, 'Use this markup');
    const notice = await author.waitForSelector(`${BLOCK} .components-notice`);
    assert.match(await notice.evaluate((it) => it.textContent), /onclick.*lost\.glb/);
    await press(author, 'Media Library');
    await author.locator('#menu-item-browse').click();
    await author.locator('.attachment[aria-label="square"]').click();
    await author.locator('.media-button-select').click();
    const frame = await preview(author);
    await frame.waitForSelector('rim-hover[src$="/square.glb"]');
    await assertPreview(author, [0, 255, 0]);
  });

  await t.test('WordPress checks uploads by their content', async () => {
    const triangle = Buffer.concat([Buffer.alloc(80), Buffer.from([1, 0, 0, 0]), Buffer.alloc(50)]);
    const good = {
      'a.GLB': GREEN,
      'a.gltf': '{"asset":{"version":"2.0"}}',
      'binary.stl': triangle,
      'text.stl': 'solid a\n facet normal 0 0 1\n',
      'a.obj': '# A point\nv 0 0 0\n',
      'a.ply': 'ply\nformat ascii 1.0\n',
      'a.3mf': zipSync({ '3D/3dmodel.model': Buffer.from('<model/>') }),
      'a.hdr': readFileSync(join(root, 'docs/public/models/sunset.hdr')).subarray(0, 500),
    };
    for (const [name, bytes] of Object.entries(good)) {
      assert((await uploadBytes(author, name, bytes)).id, `${name} was refused`);
      assert.match((await uploadBytes(author, name, '<script>alert(1)</script>\nv 0 0 0')).message, /not a whole/);
    }
    const disguised = Buffer.concat([Buffer.from('<html>'), triangle.subarray(6)]);
    const bad = { 'cut.glb': GREEN.subarray(0, -8), 'other.glb': triangle, 'page.stl': disguised, 'a.html': GREEN };
    for (const [name, bytes] of Object.entries(bad))
      assert.equal((await uploadBytes(author, name, bytes)).id, undefined, name);
  });

  await t.test('the WordPress shortcode draws a scene, and names a mistake to its author', async (t) => {
    const { id: model } = await uploadBytes(author, 'classic.glb', GREEN);
    const attributes =
      'effects="outline-view height-gradient" up-color="red" down-color=red shading="unlit" camera-controls';
    const { link } = await post(`Before.\n\n[effect_scene src="${model}" ${attributes} onclick="top.ran=1"]\n\nAfter.`);
    const page = await open(t, link);
    await assertCentre(page, 'effect-scene[camera-controls]', [255, 0, 0]);
    await assertInert(page, '.wp-block-effect-scene-scene');
    assert.equal(await page.$('figcaption'), null);
    assert.deepEqual(page.complaints, []);
    assert.match(
      await author.evaluate(async (link) => (await fetch(link)).text(), link),
      /no effect or attribute called: onclick/,
    );
  });

  await t.test('a WordPress Author can run no script, for a reader or for an Administrator', async (t) => {
    const { id, link } = await post(blockOf({ version: 1, markup: encodeURIComponent(HOSTILE), posterId: 5 }));
    const page = await open(t, link);
    await page.waitForSelector('effect-scene:defined shader-effect[color=lime]');
    await assertInert(page, '.wp-block-effect-scene-scene');
    await admin.goto(`${url}/wp-admin/post.php?post=${id}&action=edit`);
    const frame = await preview(admin);
    await frame.waitForSelector('shader-effect[color=lime]');
    await assertInert(frame, 'body');
  });

  await t.test('WordPress opens version 1 of the stored block, and shows the poster of a later one', async (t) => {
    const markup =
      '%3Ceffect-scene%20shading%3D%22unlit%22%3E%3Ceffect-mesh%20src%3D%22a%20b.glb%22%3E%3C%2Feffect-mesh%3E%3C%2Feffect-scene%3E';
    // This model needs a decoder, whose worker the zip must carry and the preview's policy must allow.
    const { id: model, source_url } = await uploadBytes(author, 'stored.glb', models['/blue-draco.glb']);
    const stored = { version: 1, markup, files: [{ name: 'a%20b.glb', id: model }], posterId: model, posterOf: '0' };
    const poster = `<img src="${source_url}" alt="A" style="max-width:100%"/>`;
    const first = await post(blockOf(stored, poster));
    await assertCentre(await open(t, first.link), 'effect-scene', [0, 0, 255]);
    await author.goto(`${url}/wp-admin/post.php?post=${first.id}&action=edit`);
    await assertPreview(author, [0, 0, 255]);
    const later = await post(blockOf({ ...stored, version: 2 }, poster));
    assert.doesNotMatch(await text(`/?p=${later.id}`), /<effect-scene/);
  });

  await t.test('with the WordPress plugin off, a post shows its poster', async (t) => {
    await php("update_option('active_plugins', []);");
    const page = await open(t, `${url}/?p=${id}`);
    assert.equal(await page.$('effect-scene'), null);
    const centre = await centreOf(page, '.wp-block-effect-scene-scene img');
    assert(isNear(centre, [0, 0, 255, 255]), `The poster shows ${centre}`);
  });

  assert.doesNotMatch(log(), /plugins\/effect-scene|Fatal error/);
});
