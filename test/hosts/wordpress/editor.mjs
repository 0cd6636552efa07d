// What a person does in WordPress's pages.
import assert from 'node:assert/strict';
import { isNear, open, screenOver } from '../../package/support.mjs';
import { PASSWORD } from './site.mjs';

export const BLOCK = '[data-type="effect-scene/scene"]';

export async function logIn(t, url, user) {
  const page = await open(t, `${url}/wp-login.php?redirect_to=${url}/wp-admin/profile.php`);
  page.setDefaultTimeout(120_000);
  page.on('dialog', (dialog) => dialog.accept());
  await page.setViewport({ width: 1200, height: 900 });
  // The form moves the focus by a timer, which would scatter typed text.
  await page.$eval('#user_login', (input, value) => (input.value = value), user);
  await page.$eval('#user_pass', (input, value) => (input.value = value), PASSWORD);
  await follow(page, '#wp-submit');
  return page;
}

export const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.locator(selector).click()]);

export const press = (page, text) => page.locator(`::-p-xpath(//button[normalize-space()="${text}"])`).click();

/** The control that has this label. */
export const field = (page, label) =>
  page.waitForSelector(`::-p-xpath(//*[@id=//label[normalize-space()="${label}"]/@for])`);

export async function fill(page, label, text) {
  await (await field(page, label)).evaluate((input) => (input.focus(), input.select()));
  await page.keyboard.sendCharacter(text);
}

/** Starts a post, and inserts the block by its name. */
export async function newPost(page, url, title) {
  await page.goto(`${url}/wp-admin/post-new.php`);
  await page.locator('.editor-post-title__input').click();
  await page.keyboard.sendCharacter(title);
  await page.keyboard.press('Enter');
  await page.waitForSelector('[data-type="core/paragraph"]:focus');
  await page.keyboard.type('/3D');
  await page.locator('.components-autocomplete__result::-p-text(3D scene)').click();
  await page.waitForSelector(`${BLOCK} input[type=file]`);
}

export async function preview(page) {
  const frame = await (await page.waitForSelector(`${BLOCK} iframe`)).contentFrame();
  await frame.waitForSelector('effect-scene:defined');
  return frame;
}

/** Presses Publish or Update, and returns the post's number. */
export async function publish(page) {
  await page.locator('.editor-post-publish-button[aria-disabled=false]').click();
  await page.waitForFunction(() => {
    const editor = wp.data.select('core/editor');
    return editor.isCurrentPostPublished() && !editor.isSavingPost() && !editor.isEditedPostDirty();
  });
  return page.evaluate(() => wp.data.select('core/editor').getCurrentPostId());
}

/** Calls the REST API as the page's user, which the editor must be open for. Returns the answer, or the error. */
export const rest = (page, path, data) =>
  page.evaluate(
    (path, data) => wp.apiFetch({ path, data, method: data ? 'POST' : 'GET' }).catch((error) => error),
    path,
    data,
  );

export const uploadBytes = (page, name, bytes) =>
  page.evaluate(
    (name, bytes) => {
      const body = new FormData();
      body.append('file', new Blob([new Uint8Array(bytes)]), name);
      return wp.apiFetch({ path: '/wp/v2/media', method: 'POST', body }).catch((error) => error);
    },
    name,
    [...Buffer.from(bytes)],
  );

/** Checks the colour on the screen at the centre of the block. */
export async function assertPreview(page, expected) {
  const frame = await preview(page);
  // WordPress has to ask for a file's URL.
  await frame.waitForSelector('[src^=http]:not(script)');
  await frame.$eval('effect-scene', (scene) => scene.settled());
  const { width, height, data } = await screenOver(page, await page.$(`${BLOCK} iframe`));
  const start = ((height >> 1) * width + (width >> 1)) * 4;
  const actual = data.slice(start, start + 3);
  assert(isNear(actual, expected), `The preview shows ${actual}, not ${expected}. ${page.complaints.join('\n')}`);
}
