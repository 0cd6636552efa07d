// What the package and host tests share: a browser that notes every complaint, pixels, and scratch installs.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const dist = join(root, 'dist');

let browser;
after(async () => (await browser)?.close());

/** Starts a server that lasts as long as the test. */
export async function site(t, options) {
  const server = await serve(options);
  t.after(server.close);
  return server;
}

/** Opens `url`. `page.complaints` gathers exceptions, console errors and warnings, and `effect-error` events. */
export async function open(t, url) {
  const context = await (await (browser ??= launch())).createBrowserContext();
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.complaints = [];
  page.on('pageerror', (error) => page.complaints.push(error.message.slice(0, 500)));
  page.on('console', (message) => {
    const fromDriver = /GL Driver Message|software WebGL|favicon/.test(message.text() + message.location().url);
    if (['error', 'warn'].includes(message.type()) && !fromDriver) page.complaints.push(message.text());
  });
  await page.evaluateOnNewDocument(() => addEventListener('effect-error', (event) => console.error(event.message)));
  await page.goto(url);
  return page;
}

/** The screen's pixels over a scene, once it has settled, as `{width, height, data}`. */
export async function pixels(page, selector = 'effect-scene') {
  const scene = await page.waitForSelector(`${selector}:defined`);
  await scene.evaluate((scene) => (scene.scrollIntoView({ block: 'nearest', behavior: 'instant' }), scene.settled()));
  return screenOver(page, scene);
}

/** The screen's pixels over an element, as they are now. */
export async function screenOver(page, element) {
  const { width, height, bytes } = await page.evaluate(
    async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      // The driver is slow to pass a long array, so the bytes travel as text.
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
      await new Promise((resolve) => (reader.onload = resolve));
      return { width, height, bytes: reader.result.split(',')[1] };
    },
    await element.screenshot({ encoding: 'base64', captureBeyondViewport: false, optimizeForSpeed: true }),
  );
  return { width, height, data: [...Buffer.from(bytes, 'base64')] };
}

export const isNear = (actual, expected, tolerance = 3) =>
  expected.every((value, channel) => Math.abs(actual[channel] - value) <= tolerance);

/** Checks the colour at the centre of a scene. */
export async function assertCentre(page, selector, expected) {
  const { width, height, data } = await pixels(page, selector);
  const start = ((height >> 1) * width + (width >> 1)) * 4;
  const actual = data.slice(start, start + 3);
  assert(isNear(actual, expected), `${selector} shows ${actual}, not ${expected}. ${page.complaints.join('\n')}`);
}

let scratches;
process.on('exit', () => scratches && rmSync(scratches, { recursive: true, force: true }));

/** A folder outside the checkout that lasts as long as the process. */
export function scratch(files = {}) {
  scratches ??= mkdtempSync(join(tmpdir(), 'effect-scene-'));
  return writeFiles(mkdtempSync(join(scratches, 'scratch-')), files);
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

// `npm run` passes on this project's folder and name, which would misdirect an npm run elsewhere.
const ownSettings = /^(npm_(package_|lifecycle_|config_local_prefix)|NODE_TEST_CONTEXT)/;
export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ownSettings.test(name))),
  NEXT_TELEMETRY_DISABLED: '1',
};

/** Runs a program and returns what it printed, which a failure's message includes too. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`.replace(/^(.{500}).+$/gm, '$1…'));
  }
}

export const install = (dir, ...packages) =>
  run(dir, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);

/** The path of the package's tarball, made from dist/ as it stands. */
export async function pack() {
  const dir = scratch();
  await run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', dir);
  return join(dir, readdirSync(dir)[0]);
}
