// The package as it arrives in someone else's project.
import { test } from 'node:test';
import { assertInstalls } from './installed.mjs';
import { pack, root, run } from './support.mjs';

const tarball = await pack();

test('installed from a tarball, it imports in Node and draws the first example', (t) => assertInstalls(t, tarball));

test('publint finds nothing', () => run(root, 'npx', 'publint', 'run', tarball, '--strict'));

test('the types resolve for every entry', async () => {
  const patterns = ['elements/rim-hover', 'classes/rim-hover'];
  await run(root, 'npx', 'attw', tarball, '--profile', 'esm-only', '--include-entrypoints', ...patterns);
});
