import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dist, root } from './support.mjs';

const published = (file) => readFileSync(join(root, 'node_modules/regl/dist', file));

for (const script of ['effect-scene.js', 'effect-scene.classic.js', 'lib/core.js']) {
  test(`${script} carries regl byte for byte as it is published`, () => {
    assert(readFileSync(join(dist, script)).includes(published('regl.min.js')));
  });
}
