import { expect } from '@open-wc/testing';
import { addMarkup, difference, FRONT, mount, paintedUrl, readPicture } from '../helpers.js';
import { boxIn, partOf } from './parts-support.js';

const isRed = (r, g) => r > 200 && g < 128;
const isBlue = (r, g, b) => b > 200 && r < 128;
const snapshot = async (scene) => readPicture(await scene.toBlob({ labels: true }));
const show = (content) => mount(`<effect-hotspot style="font-size: 24px">${content}</effect-hotspot>`);

describe('toBlob({labels: true})', () => {
  it('leaves out the text that the page hides', async () => {
    const hidden = ['opacity: 0', 'visibility: hidden', 'position: absolute; width: 0; overflow: hidden'].map(
      (style) => `<span style="color: red; ${style}"><b>MM</b></span>`,
    );
    const details = '<details style="color: red"><summary style="color: blue">MM</summary>MM<p>MM</p></details>';
    const scene = await show(hidden.join('') + details);
    const closed = await snapshot(scene);
    expect([closed.find(isRed).count, closed.find(isBlue).count > 20]).to.eql([0, true]);
    scene.querySelector('details').open = true;
    expect((await snapshot(scene)).find(isRed).count).to.be.above(20);
  });

  it('writes right-to-left words in their order, and text as the page transforms it', async () => {
    const picture = async (content) => {
      const scene = await show(`<div style="width: 150px; text-align: left">${content}</div>`);
      return snapshot(scene).finally(() => scene.parentNode.remove());
    };
    const pairs = [
      ['<span dir="rtl">אב גד!</span>', '<bdo dir="ltr">!<i></i>ד<i></i>ג<i></i> ב<i></i>א</bdo>'],
      ['<span style="text-transform: capitalize">one two</span>', 'One Two'],
    ];
    for (const [written, seen] of pairs) {
      const [first, second] = [await picture(written), await picture(seen)];
      expect(first.find().count).to.be.above(100);
      expect(difference(first, second, 128), written).to.be.below(first.find().count / 10);
    }
  });

  it('has the images and icons of a label', async () => {
    const red = paintedUrl(1, 1, (context) => Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 1, 1));
    const icon = '<svg width="20" height="20" viewBox="0 0 2 2"><path d="M0 0h2v1H0z" fill="blue"/></svg>';
    const scene = await show(`<img src="${red}" width="10" height="10">${icon}`);
    await scene.querySelector('img').decode();
    const picture = await snapshot(scene);
    expect(picture.find(isRed).count).to.be.closeTo(100, 21);
    expect(picture.find(isBlue).count).to.be.closeTo(200, 31);
  });

  it('has the caption and the labels in a hidden tab, which gets no frames', async () => {
    const original = requestAnimationFrame;
    const held = [];
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    window.requestAnimationFrame = (callback) => held.push(callback);
    try {
      const scene = addMarkup(`<effect-scene ${FRONT} style="width: 300px; height: 200px">
        <effect-mesh shape="box" color="lime"><effect-step><b style="color: red">Lift it</b>
          <effect-hotspot anchor="*" leader style="background: blue">Box</effect-hotspot>
        </effect-step></effect-mesh></effect-scene>`).firstChild;
      const picture = await snapshot(scene);
      const caption = boxIn(scene, partOf(scene.querySelector('effect-step'), 'caption'));
      expect(picture.find(isRed).top).to.be.within(caption.top, caption.bottom);
      expect(picture.find(isBlue).count).to.be.above(300);
    } finally {
      delete document.hidden;
      window.requestAnimationFrame = original;
      for (const callback of held) requestAnimationFrame(callback);
    }
  });
});
