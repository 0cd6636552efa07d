import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, frames, mount, quadrants } from '../helpers.js';
import { BOX, click, record, RED, screenOf, shownPart, SIZED, SPACER, squareUrl, until } from './support.js';

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, options) {
  return type === 'webgl2' ? null : getContext.call(this, type, options);
};

describe('without WebGL 2', () => {
  it('shows the poster and fires one error, however the scene changes', async () => {
    const content = `<rim-hover src="${await squareUrl({ delay: 60_000 })}"></rim-hover>`;
    const page = addMarkup(`<effect-scene camera-controls poster="${quadrants()}" ${SIZED}>${content}</effect-scene>`);
    const scene = page.firstChild;
    const events = record(scene, 'effect-error');
    await scene.settled();
    scene.insertAdjacentHTML('beforeend', BOX);
    await scene.settled();
    await shownPart(scene, 'poster').decode();
    expectColor((await screenOf(scene)).pixel(20, 20), RED);
    expect(events.map(({ message }) => message)).to.eql(['This browser has no WebGL 2, so the scene cannot be drawn.']);
    expect(await scene.pick(100, 100)).to.equal(null);
    expect(await scene.toBlob().catch(String)).to.contain('WebGL 2');
  });

  it('prefers the fallback slot, which can be used', async () => {
    const scene = await mount(`${BOX}<button slot="fallback">Download</button>`, `poster="${quadrants()}"`);
    const clicks = record(scene.lastChild, 'click');
    await click(scene.lastChild);
    expect(clicks).to.have.length(1);
    expect([shownPart(scene, 'poster'), shownPart(scene, 'note')]).to.eql([undefined, undefined]);
  });

  it('has a note if it has neither, also when it is scrolled to later', async () => {
    const scene = addMarkup(`${SPACER}<effect-scene ${SIZED}>${BOX}</effect-scene>`).lastChild;
    await frames(2);
    scene.scrollIntoView();
    await until(() => shownPart(scene, 'note')?.textContent.includes('WebGL 2'));
  });
});
