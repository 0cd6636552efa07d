import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { html } from './scenes.mjs';
import { assertCentre, dist, open, root, site } from './support.mjs';

const published = (file) => readFileSync(join(root, 'node_modules/regl/dist', file));

for (const script of ['effect-scene.js', 'effect-scene.classic.js', 'lib/regl.js']) {
  test(`${script} carries regl byte for byte as it is published`, () => {
    assert(readFileSync(join(dist, script)).includes(published('regl.min.js')));
  });
}

const TRIANGLE = `
  effectScene.defineDrawing('red-triangle', {
    create: (regl) => regl({
      vert: 'attribute vec2 position; void main() { gl_Position = vec4(position, 0, 1); }',
      frag: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }',
      attributes: { position: [[-1, -1], [1, -1], [0, 1]] },
      count: 3,
      depth: { enable: false },
    }),
  });`;
const SCENE = `<effect-scene shading="unlit" shadows="none" width="600">
  <effect-mesh shape="box" color="blue"></effect-mesh><red-triangle></red-triangle></effect-scene>`;

async function openUnder(t, policy) {
  const markup = html(
    '<script src="/dist/effect-scene.classic.js"></script>',
    '<script src="/triangle.js"></script>',
    SCENE,
  );
  const files = { '/index.html': markup, '/triangle.js': TRIANGLE };
  const server = await site(t, { mounts: { '/dist/': dist }, files, headers: { 'content-security-policy': policy } });
  return [await open(t, server.url), server];
}

test("a drawing is drawn by regl's published build with error messages", async (t) => {
  const [page, { requests }] = await openUnder(t, "default-src 'self'; script-src 'self' 'unsafe-eval'");
  await assertCentre(page, 'effect-scene', [255, 0, 0]);
  assert.deepEqual(page.complaints, []);
  const chunks = requests.filter(({ path }) => path.startsWith('/dist/chunks/'));
  assert(chunks.some(({ path }) => readFileSync(join(root, path)).includes(published('regl.js'))));
});

test('under a strict policy a drawing says what it needs, and the rest still draws', async (t) => {
  const [page] = await openUnder(t, "default-src 'self'");
  await assertCentre(page, 'effect-scene', [0, 0, 255]);
  assert.match(page.complaints.join(), /<red-triangle>.*regl needs 'unsafe-eval'/);
});
