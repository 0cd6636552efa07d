// Presses the AR button in a browser that claims to have Quick Look, and gives the file to OpenUSD.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';

const root = join(import.meta.dirname, '../..');
const bin = join(process.env.OPENUSD ?? join(root, '.cache/openusd'), 'bin');
const folder = mkdtempSync(join(tmpdir(), 'effect-scene-usdz-'));
// The page may run no script of its own, and fetch only its own files and the USDZ.
const headers = { 'content-security-policy': "default-src 'self'; connect-src 'self' blob:" };
export const site = await serve({ mounts: { '/dist/': join(root, 'dist') }, headers });
const browser = await launch();
after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(folder, { recursive: true });
});

function claimQuickLook() {
  DOMTokenList.prototype.supports = (token) => token === 'ar';
  window.opened = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      resolve({ rel: this.rel, href: this.href, children: [...this.children].map(({ localName }) => localName) });
    };
  });
}

export async function openPage(markup) {
  site.files['/index.html'] = `<!doctype html><script type="module" src="/dist/effect-scene.js"></script>${markup}`;
  const page = await browser.newPage();
  await page.evaluateOnNewDocument(claimQuickLook);
  await page.goto(site.url);
  return page;
}

/** Waiting for a selector would miss changes in a shadow root. */
export async function press(page) {
  const find = () => document.querySelector('effect-scene').shadowRoot?.querySelector('[part~=ar]:not([hidden])');
  await (await page.waitForFunction(find, { timeout: 60_000 })).click();
}

async function fetchOpened() {
  const link = await window.opened;
  const blob = await (await fetch(link.href)).blob();
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => (reader.onload = resolve));
  return { link, type: blob.type, base64: reader.result.split(',')[1] };
}

/** What OpenUSD reads, once its checker has passed the file by the rules for Apple's viewers. */
export async function usdzOf(content, attributes = '', change = () => {}) {
  const page = await openPage(
    `<effect-scene buttons="ar" shadows="none" width="160" height="120" ${attributes}>${content}</effect-scene>`,
  );
  await page.evaluate(change);
  await press(page);
  const { base64, ...opened } = await page.evaluate(fetchOpened);
  await page.close();
  const path = join(folder, 'scene.usdz');
  writeFileSync(path, base64, 'base64');
  const { status, stdout, stderr, error } = spawnSync(join(bin, 'usdchecker'), ['--arkit', '--strict', path]);
  assert.equal(status, 0, error ? `${error}. .ci/run shows how to install OpenUSD.` : `${stdout}${stderr}`);
  const read = execFileSync(join(bin, 'python'), [join(import.meta.dirname, 'read-usdz.py'), path], { maxBuffer: 1e9 });
  return { ...opened, ...JSON.parse(read) };
}

export function assertClose(actual, expected, tolerance = 1e-3) {
  const isClose = [expected].flat().every((value, at) => Math.abs([actual].flat()[at] - value) <= tolerance);
  assert(isClose, `${actual} is not ${expected}`);
}

export const boxOf = ({ points }) =>
  [Math.min, Math.max].flatMap((pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))));

/** The levels of an input's image at a vertex, moved by `inward` of the way to the middle of the image. */
export function levelsAt({ inputs, uvs }, name, vertex, inward = 0) {
  const bytes = Buffer.from(inputs[name].file, 'base64');
  const { width, height, data, channels = 4 } = bytes[0] === 0xff ? jpeg.decode(bytes) : decode(bytes);
  const [s, t] = uvs[inputs[name].uv][vertex].map((value) => value + (0.5 - value) * inward);
  const at = (Math.floor((1 - t) * height) * width + Math.floor(s * width)) * channels;
  return [...data.subarray(at, at + 3)];
}
