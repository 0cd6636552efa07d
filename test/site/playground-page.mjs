// Drives the playground of the built site, as a reader would.
import { open, site } from '../package/support.mjs';
import { BASE, built } from './built-site.mjs';

export { built };

export async function playground(t, hash = '', viewport = { width: 1200, height: 800 }) {
  const server = await site(t, { mounts: { [BASE]: built } });
  const page = await open(t, 'about:blank');
  await page.setViewport(viewport);
  await page.browserContext().overridePermissions(server.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await page.goto(`${server.url}${BASE}playground.html${hash}`);

  /** The preview's scene, once it shows the present text. */
  const scene = async () => {
    const found = await page.waitForFunction(() =>
      document.querySelector('.pg-stage iframe')?.contentDocument.querySelector('effect-scene:defined'),
    );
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
  const press = (name) => page.locator(`::-p-aria(${name})`).click();
  await scene();

  return {
    server,
    page,
    scene,
    shows,
    press,
    text: () => page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n')),
    async add(tag) {
      await press('+ Add an effect');
      await page.locator(`#pg-menu [value=${tag}]`).click();
    },
    /** Drags files or folders from the disk onto the picture. */
    async drop(...files) {
      const driver = await page.createCDPSession();
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await driver.send('Input.dispatchDragEvent', { type, x: viewport.width / 2, y: 250, data });
      }
    },
    async copy(button, notice) {
      await press(button);
      await shows('.pg-notices', notice);
      return page.evaluate(() => navigator.clipboard.readText());
    },
  };
}

/** A scene's picture at a sixth of its size, as RGBA numbers, and its middle pixel. */
export const pictureOf = (scene) =>
  scene.evaluate(async (scene) => {
    const image = await createImageBitmap(await scene.toBlob());
    const [width, height] = [Math.round(image.width / 6), Math.round(image.height / 6)];
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context.drawImage(image, 0, 0, width, height);
    const read = (...box) => [...context.getImageData(...box).data];
    return { data: read(0, 0, width, height), middle: read(width >> 1, height >> 1, 1, 1) };
  });
