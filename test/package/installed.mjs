import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { html } from './scenes.mjs';
import { install, isNear, open, pixels, root, run, scratch, site } from './support.mjs';

const firstExample = `<script type="module" src="effect-scene.js"></script>
<effect-scene time="1" shadows="none" camera-controls alt="A robot walking behind a wall">
  <effect-mesh shape="box" scale="1 0.8 0.1" position="0 0 0.6" color="tan"></effect-mesh>
  <xray-view occlusion-color="orange">
    <rim-hover src="robot.glb" size="1" animation="Walk" rim-color="cyan"></rim-hover>
  </xray-view>
</effect-scene>`;

const importsOnAServer = `
  const { EffectScene, defineEffect } = await import('effect-scene');
  const others = ['classes', 'classes/effect-scene', 'elements/effect-scene', 'dist/effect-scene.js'];
  const modules = await Promise.all(others.map((path) => import('effect-scene/' + path)));
  console.log(typeof defineEffect, modules.every((module) => module.EffectScene === EffectScene), typeof HTMLElement);`;

/** Installs the package from `source` into an empty project, imports it in Node, and draws the first example. */
export async function assertInstalls(t, source) {
  const project = scratch({ 'package.json': '{}' });
  await install(project, source);
  assert.equal(await run(project, 'node', '--input-type=module', '-e', importsOnAServer), 'function true undefined\n');

  const robot = readFileSync(join(root, 'docs/public/models/robot.glb'));
  const files = { '/index.html': html(firstExample), '/robot.glb': robot };
  const server = await site(t, { mounts: { '/': join(project, 'node_modules/effect-scene/dist') }, files });
  const page = await open(t, server.url);
  const { data } = await pixels(page);
  const silhouette = data.filter((_, i) => i % 4 === 0 && isNear(data.slice(i, i + 3), [255, 165, 0])).length;
  assert(silhouette > 500, `${silhouette} orange pixels`);
  assert.deepEqual(page.complaints, []);
}
