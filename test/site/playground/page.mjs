// Drives the playground of the built site, as a reader would.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { open, scratch, site } from '../../package/support.mjs';
import { BASE, built } from '../built-site.mjs';
import { spareTheRenderer } from '../../tools/spare.mjs';

export const DESKTOP = { width: 1200, height: 800 };
export const PHONE = { width: 360, height: 700, hasTouch: true, isMobile: true };

export const linkTo = (markup) => `#v1.${deflateSync(markup).toString('base64url')}`;

/** It is quick to draw, where the first example is not. */
export const BOX = `<effect-scene camera-controls shading="unlit">
  <rim-hover shape="box" color="teal"></rim-hover>
</effect-scene>`;

/** In milliseconds. It only ends a test that has failed. */
export const PATIENCE = Number(process.env.TEST_PATIENCE ?? 240_000);

/** The buttons that are in the Export menu. */
const EXPORTS = ['Save poster', 'Embed code', 'PDF', 'Picture', 'A picture of each step', 'Video', 'GIF'];

/** Runs in the page. A notice fades, perhaps before a slow machine has looked. */
function logNotices() {
  window.notices = [];
  let last;
  new MutationObserver(() => {
    const text = document.querySelector('.pg-notice span')?.textContent;
    if (text && text !== last) notices.push(text);
    last = text;
  }).observe(document, { childList: true, characterData: true, subtree: true });
}

/** A first visit, in a browser that has no draft. */
export async function firstVisit(t, hash = linkTo(BOX), viewport = DESKTOP) {
  const server = await site(t, { mounts: { [BASE]: built } });
  const page = await open(t, 'about:blank');
  await page.setViewport(viewport);
  page.setDefaultTimeout(PATIENCE);
  await page.evaluateOnNewDocument(spareTheRenderer);
  await page.evaluateOnNewDocument(logNotices);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.browserContext().overridePermissions(server.url, ['clipboard-read', 'clipboard-sanitized-write']);
  const url = `${server.url}${BASE}playground.html`;
  await page.goto(url + hash, { waitUntil: 'domcontentloaded' });
  const driver = drive(page);
  await driver.scene();
  return { server, url, ...driver };
}

const visits = new Map();
const endings = [];
// The browser may have been closed first.
after(() => Promise.allSettled(endings.map((end) => end())));

/** The playground with `markup` in it. A visit is slow to start, so each size of window has one that goes on. */
export async function playground(markup = BOX, viewport = DESKTOP) {
  if (!visits.has(viewport)) {
    visits.set(viewport, await firstVisit({ after: (end) => endings.push(end) }, linkTo(`${BOX} `), viewport));
  }
  const visit = visits.get(viewport);
  const { page, press, scene, dismiss } = visit;
  await page.evaluate((hash) => (scrollTo(0, 0), (location.hash = hash)), linkTo(markup));
  await page.waitForFunction(() => !location.hash);
  await dismiss();
  await press('Select');
  await scene();
  page.complaints.length = 0;
  return visit;
}

export function drive(page) {
  const { hasTouch, width } = page.viewport();
  /** The preview's scene, once it shows the present text. */
  const scene = async () => {
    const frame = await (await page.waitForSelector('.pg-stage iframe')).contentFrame();
    const found = await frame.waitForSelector('body > effect-scene:defined');
    await found.evaluate((scene) => scene.settled());
    return found;
  };
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      {},
      selector,
      text,
    );
  /** Waits for a notice that has come since the last one that was waited for. */
  const tells = (text) =>
    page.waitForFunction(
      (text) => notices.splice(0, notices.findIndex((notice) => notice.includes(text)) + 1).length,
      {},
      text,
    );
  /** Waits for text in the HTML. The editor's page has only the lines in sight. */
  const writes = (text) =>
    page.waitForFunction(
      (text) => {
        const content = document.querySelector('.cm-content');
        return (content.cmTile ?? content.cmView).view.state.doc.toString().includes(text);
      },
      {},
      text,
    );
  const press = async (name) => {
    if (EXPORTS.includes(name)) await press('Export');
    const button = await page.waitForSelector(`::-p-aria(${name}[role="button"])`);
    // On a phone it may lie under the bar at the foot.
    await button.evaluate((button) => button.scrollIntoView({ block: 'nearest', behavior: 'instant' }));
    await button.click();
  };
  /** A point of the page, by its shares of the scene's width and height. */
  const pointAt = async (x, y) => {
    const box = await (await scene()).boundingBox();
    return [box.x + box.width * x, box.y + box.height * y];
  };
  const drag = async ([x, y], right, down = 0, whileHeld) => {
    const [start, move, end] = hasTouch ? ['touchStart', 'touchMove', 'touchEnd'] : ['down', 'move', 'up'];
    const device = hasTouch ? page.touchscreen : page.mouse;
    if (!hasTouch) await device.move(x, y);
    await device[start](...(hasTouch ? [x, y] : []));
    for (const share of [0.3, 0.6, 1]) await device[move](x + right * share, y + down * share);
    await whileHeld?.();
    await device[end]();
  };

  return {
    page,
    scene,
    shows,
    tells,
    writes,
    /** Takes away the notice, unless it has faded. */
    dismiss: () =>
      page.evaluate(() => (document.querySelector('.pg-notice [aria-label=Dismiss]')?.click(), notices.splice(0))),
    press,
    pointAt,
    drag,
    /** All of it: the editor's page has only the lines in sight. */
    text: () => page.$eval('.cm-content', (content) => (content.cmTile ?? content.cmView).view.state.doc.toString()),
    problems: () => page.$eval('.pg-problems', (list) => list.innerText),
    tab: (name) => width < 960 && page.locator(`.pg-tabs ::-p-text(${name})`).click(),
    point: async (x, y) =>
      hasTouch ? page.touchscreen.tap(...(await pointAt(x, y))) : page.mouse.click(...(await pointAt(x, y))),
    focused: (selector) => page.waitForFunction((selector) => document.activeElement.matches(selector), {}, selector),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.reverse()) await page.keyboard.up(key);
    },
    async add(tag) {
      await press('+ Add an effect');
      await page.locator(`.pg-menu [value=${tag}]`).click();
    },
    /** Drags files or folders from the disk onto the picture. */
    async drop(...files) {
      const driver = await page.createCDPSession();
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await driver.send('Input.dispatchDragEvent', { type, x: width / 2, y: 250, data });
      }
    },
    async copy(button, notice) {
      await press(button);
      await tells(notice);
      return page.evaluate(() => navigator.clipboard.readText());
    },
    /** Presses a button, and gives the file that it saves. */
    async save(button) {
      const downloadPath = scratch();
      const driver = await page.browser().target().createCDPSession();
      const browserContextId = page.browserContext().id;
      const behavior = 'allowAndName';
      await driver.send('Browser.setDownloadBehavior', {
        behavior,
        browserContextId,
        downloadPath,
        eventsEnabled: true,
      });
      const saved = new Promise((done) =>
        driver.on('Browser.downloadProgress', ({ state, guid }) => state === 'completed' && done(guid)),
      );
      await press(button);
      const [name] = await Promise.all([saved, tells('Saved')]);
      return readFileSync(join(downloadPath, name));
    },
  };
}

/** A scene's picture, 64 pixels wide, as RGBA numbers; and its middle pixel. */
export const pictureOf = (scene) =>
  scene.evaluate(async (scene) => {
    const image = await createImageBitmap(await scene.toBlob());
    const [width, height] = [64, Math.round((64 * image.height) / image.width)];
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    // One step down would skip pixels, so edges would depend on the screen's density. Each halving is an average.
    let source = image;
    for (const times of [8, 4, 2]) {
      const smaller = new OffscreenCanvas(width * times, height * times);
      smaller.getContext('2d').drawImage(source, 0, 0, smaller.width, smaller.height);
      source = smaller;
    }
    context.drawImage(source, 0, 0, width, height);
    const read = (...box) => [...context.getImageData(...box).data];
    return { data: read(0, 0, width, height), middle: read(width >> 1, height >> 1, 1, 1) };
  });

/** Pictures of different sizes differ a little along their edges. */
export function assertSame({ data: actual }, { data: expected }) {
  assert.equal(actual.length, expected.length);
  const premultiplied = (data, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  const differing = actual.filter((_, at) => Math.abs(premultiplied(actual, at) - premultiplied(expected, at)) > 48);
  assert(differing.length <= actual.length / 500, `${differing.length} of ${actual.length} values differ`);
}

export const unpack = (zip) => scratch(unzipSync(zip));

/** The scene of a folder's index.html, served under a path; or of `page`, beside the package. It has no complaints. */
export async function host(t, { folder, page, width, height }) {
  const server = await site(t, {
    mounts: { '/a/b/': folder, ...(page && { '/a/b/dist/': join(built, 'dist') }) },
    files: page && { '/a/b/index.html': page },
  });
  const tab = await open(t, `${server.url}/a/b/`);
  tab.setDefaultTimeout(PATIENCE);
  await tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const scene = await tab.waitForSelector('effect-scene:defined');
  // A download fills its window.
  if (width) await tab.setViewport({ width: Math.round(width), height: Math.round(height) });
  await scene.evaluate((scene) => scene.settled());
  assert.deepEqual(tab.complaints, []);
  return scene;
}
