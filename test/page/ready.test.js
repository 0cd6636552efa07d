import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, frames, FRONT } from '../helpers.js';
import { BOX, record, RED, screenOf, SIZED, SPACER, squareUrl, WHITE } from './support.js';

const start = (content, before = '') =>
  addMarkup(`${before}<effect-scene ${FRONT} ${SIZED}>${content}</effect-scene>`).lastChild;
const ready = (scene) => new Promise((resolve) => scene.addEventListener('effect-ready', resolve));

describe('effect-ready', () => {
  it('waits for every file, bubbles, and fires once', async () => {
    const scene = start(`${BOX}<effect-mesh size="0.1" src="${await squareUrl({ delay: 60_000 })}"></effect-mesh>`);
    const events = record(scene.parentNode, 'effect-ready');
    await frames(3);
    expect(events).to.have.length(0);
    scene.lastChild.src = await squareUrl();
    await ready(scene);
    expectColor((await screenOf(scene)).center, RED);
    scene.firstChild.color = 'blue';
    await scene.settled();
    expect(events).to.have.length(1);
  });

  it('waits for the script of an on-demand element', async () => {
    const scene = start(`<section-cut normal="1 0 0" offset="0">${BOX}</section-cut>`);
    await ready(scene);
    expect(scene.firstChild.matches(':defined')).to.equal(true);
    expectColor((await screenOf(scene)).at(0.3, 0), WHITE);
  });

  it('waits until the picture is on screen', async () => {
    const scene = start(BOX, SPACER);
    const events = record(scene, 'effect-ready');
    await scene.toBlob();
    expect(events).to.have.length(0);
    scene.scrollIntoView();
    await ready(scene);
    expectColor((await screenOf(scene)).center, RED);
  });
});
