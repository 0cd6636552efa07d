import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { addMarkup, frames, FRONT } from '../helpers.js';
import { BOX, LAVA, press, rowUrl, shownPart, SIZED, SPACER, until } from './support.js';

const hotspot = (name, x) => `<effect-hotspot position="${x} 0 1"><button>${name}</button></effect-hotspot>`;
const HOTSPOTS = BOX + hotspot('One', -0.5) + hotspot('Two', 0.5);

async function farDown(content, size = SIZED) {
  const page = addMarkup(
    `<button>Before</button>${SPACER}<effect-scene ${FRONT} ${size}>${content}</effect-scene>${SPACER}<button>After</button>`,
  );
  await frames(2);
  page.firstChild.focus();
  return page.querySelector('effect-scene');
}

async function tabBack() {
  for (const keys of [{ down: 'Shift' }, { press: 'Tab' }, { up: 'Shift' }]) await sendKeys(keys);
}

const focusComesTo = (text) => until(() => document.activeElement.textContent === text);

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

describe('Tab, with a scene below the fold', () => {
  it('reaches its hotspots in order, and no stop is left over', async () => {
    await farDown(HOTSPOTS);
    await press('Tab');
    await focusComesTo('One');
    await press('Tab');
    await focusComesTo('Two');
    await tabBack();
    await tabBack();
    await focusComesTo('Before');
  });

  it('reaches its last hotspot from below', async () => {
    const scene = await farDown(HOTSPOTS);
    scene.parentNode.lastChild.focus({ preventScroll: true });
    await tabBack();
    await focusComesTo('Two');
  });

  it('reaches its pause button', async () => {
    const scene = await farDown(LAVA);
    await press('Tab');
    await until(() => scene.shadowRoot.activeElement?.title === 'Pause');
  });

  it('passes one that has nothing to operate', async () => {
    await farDown(BOX);
    await press('Tab');
    expect(document.activeElement.textContent).to.equal('After');
  });

  it("keeps the focused part's name on screen, in a scene taller than the window", async () => {
    const content = `<rim-hover each-part src="${await rowUrl('First', 'Second')}"></rim-hover>`;
    const scene = await farDown(content, 'style="width: 100px; height: 150vh"');
    await press('Tab');
    await until(() => shownPart(scene, 'label')?.textContent === 'First, 1 of 2');
    expect(isOnScreen(shownPart(scene, 'label'))).to.equal(true);
    scene.scrollIntoView();
    await press('ArrowRight');
    expect(isOnScreen(shownPart(scene, 'label'))).to.equal(true);
  });
});
