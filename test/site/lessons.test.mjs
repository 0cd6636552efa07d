// A lesson on the built site, as a reader works through it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, site } from '../package/support.mjs';
import { spareTheRenderer } from '../tools/spare.mjs';
import { BASE, built } from './built-site.mjs';

const EDITOR = '.example effect-source >>> .cm-content';
const POWER = '.example effect-controls >>> [data-attribute=rim-power]';

async function openLesson(t) {
  const server = await site(t, { mounts: { [BASE]: built } });
  const page = await open(t, 'about:blank');
  await page.setViewport({ width: 900, height: 620 });
  await page.evaluateOnNewDocument(spareTheRenderer);
  await page.goto(`${server.url}${BASE}lessons/rim-light.html`);
  await page.waitForSelector(EDITOR);
  return page;
}

test('edits, working or not, come back after Back and after a reload, and can still be reset', async (t) => {
  const page = await openLesson(t);
  await page.locator(`${POWER} input`).fill('4');
  await page.focus(EDITOR);
  await page.keyboard.type('uniform float mine;');
  await page.waitForSelector('.example effect-controls >>> [data-attribute=mine]');
  await page.keyboard.type(' oops');
  await page.locator('a.pager-link.next').click();
  await page.waitForFunction(() => !document.querySelector('#edges'));

  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await page.waitForSelector('#edges[rim-power="4"]');
    await page.waitForSelector('.example effect-source >>> .cm-line.wrong');
    assert.match(await page.$eval(EDITOR, ({ textContent }) => textContent), /^uniform float mine; oops/);
    assert.equal(await page.$eval('#edges', ({ mine }) => mine), 0);
  }
  await page.locator(`${POWER} .reset`).click();
  await page.waitForSelector('#edges:not([rim-power])');
  assert.deepEqual(page.complaints, []);
});

test('the pinned picture hides neither the caret nor the control that has the focus', async (t) => {
  const page = await openLesson(t);
  /** Runs in the page. */
  const isClear = () => {
    const { shadowRoot } = document.activeElement;
    const focused = shadowRoot.activeElement.matches('.cm-content')
      ? shadowRoot.querySelector('.cm-line')
      : shadowRoot.activeElement;
    const { top, bottom } = focused.getBoundingClientRect();
    return top >= document.querySelector('effect-scene').getBoundingClientRect().bottom && bottom <= innerHeight;
  };
  const hideFirstLine = () =>
    page.$eval(EDITOR, (editor) => scrollBy({ top: editor.getBoundingClientRect().top - 200, behavior: 'instant' }));

  await page.focus(EDITOR);
  await hideFirstLine();
  assert(!(await page.evaluate(isClear)));
  await page.keyboard.press('ArrowRight');
  await page.waitForFunction(isClear);
  await hideFirstLine();
  await page.keyboard.down('Shift');
  for (const control of ['Reset', 'the field']) {
    await page.keyboard.press('Tab');
    await t.test(control, () => page.waitForFunction(isClear));
  }
});
