// Moves every control of every example on the built site.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open, site } from '../package/support.mjs';
import { BASE, built } from './built-site.mjs';
import { moveControls, visit } from './move-controls.mjs';

/** An effect's own page gets its panel by script. */
const hasControls = (path) =>
  /^elements\/(?!effect-)/.test(path) || readFileSync(join(built, path), 'utf8').includes('<effect-controls');

test('every control of every example changes its picture, or says why it cannot', async (t) => {
  const paths = readdirSync(built, { recursive: true }).filter((path) => path.endsWith('.html') && hasControls(path));
  const server = await site(t, { mounts: { [BASE]: built } });
  // The site changes pages without loading, so each shader is compiled once.
  const page = await open(t, `${server.url}${BASE}limits.html`);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.waitForFunction(() => customElements.get('effect-scene') && document.querySelector('#app').__vue_app__);
  let moved = 0;
  for (const path of paths) {
    await t.test(path, async (t) => {
      await page.evaluate(visit, BASE + path);
      const { working, dead, excused } = await page.evaluate(moveControls);
      if (excused.length) t.diagnostic(excused.join('; '));
      assert.deepEqual([...dead, ...page.complaints.splice(0)], []);
      assert(working > 0 || !path.startsWith('lessons/'));
      moved += working;
    });
  }
  t.diagnostic(`${moved} controls`);
  assert(moved > 60, `Only ${moved} controls were found.`);
});
