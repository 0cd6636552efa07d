// Renders the README's picture from the README's snippet.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from '../../test/tools/browser.mjs';
import { serve } from '../../test/tools/serve.mjs';
import { dist, docs } from './package-files.js';

const [, snippet] = /```html\n(.*?)```/s.exec(readFileSync(join(docs, '../README.md'), 'utf8'));
const server = await serve({
  mounts: { '/dist/': dist, '/': join(docs, 'public') },
  files: {
    '/index.html': `<!doctype html><body style="font: 14px sans-serif">${snippet.replaceAll('<effect-scene', '$& time="0.75"')}`,
  },
});
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 916, height: 360, deviceScaleFactor: 2 });
  await page.goto(server.url);
  await page.waitForSelector('effect-scene:defined');
  await page.$$eval('effect-scene', (scenes) => Promise.all(scenes.map((scene) => scene.settled())));
  await (await page.$('div')).screenshot({ path: join(docs, 'effects.webp'), quality: 82 });
} finally {
  await browser.close();
  await server.close();
}
