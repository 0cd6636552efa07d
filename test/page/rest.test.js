// What a page keeps on the GPU while nothing moves, and which scene shows the GL canvas.
import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { currentGpu } from '../../src/gl/context.ts';
import { addMarkup, difference, expectColor, frames, FRONT, mount, pictureOf } from '../helpers.js';
import { withSteadyFrames } from '../tools/frame-time.js';
import { BLUE, BOX, canvasOf, RED, screenOf, SIZED, sleep, SPACER, touch, until } from './support.js';

/** The pixels of each live texture that was given a size but no texels, as a render target is. */
const targets = new Map();
const { texImage2D, deleteTexture } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.texImage2D = function (...args) {
  if (args[8] === null) targets.set(this.getParameter(this.TEXTURE_BINDING_2D), args[3] * args[4]);
  return texImage2D.apply(this, args);
};
WebGL2RenderingContext.prototype.deleteTexture = function (texture) {
  targets.delete(texture);
  return deleteTexture.call(this, texture);
};
const largeTargets = () => [...targets.values()].filter((pixels) => pixels > 1);

const glCanvas = () => currentGpu().canvas;
const markup = (content, attributes = '') => `<effect-scene ${attributes} ${FRONT} ${SIZED}>${content}</effect-scene>`;
/** Longer than the gap between two changes that makes a page count as busy. */
const pause = () => sleep(600);

describe('a page at rest', () => {
  beforeEach(async () => {
    await sendMouse({ type: 'move', position: [600, 500] });
    await pause();
  });

  it('keeps only its picture and its shadow mask, and shows what a still does', async () => {
    const content = `${BOX}<xray-view shape="torus" position="0 0 -1"></xray-view>`;
    const small = 'shading="pbr" shadows="self" style="width: 48px; height: 48px"';
    const scene = addMarkup(markup(content, small)).firstChild;
    await scene.settled();
    await pause();
    await withSteadyFrames(() => ((scene.fov = 31), scene.settled()));
    expect([glCanvas().width, glCanvas().height]).to.deep.equal([1, 1]);
    // The mask has two textures, with 1.6 texels to a pixel and a border.
    const mask = (Math.ceil(48 * 1.6) + 1) ** 2;
    expect(largeTargets().filter((pixels) => pixels !== scene.scene.dataTexture.texture.width)).to.deep.equal([
      mask,
      mask,
    ]);
    expect(difference(await screenOf(scene), await pictureOf(scene))).to.equal(0);
  });

  it('takes the GL canvas up again for a run of changes, and does not let go between them', async () => {
    const scene = await mount(BOX);
    await pause();
    scene.firstChild.color = 'blue';
    await until(() => glCanvas().width === 1);
    expectColor((await screenOf(scene)).center, BLUE);

    const { now } = performance;
    let time = now.call(performance) + 1000;
    performance.now = () => (time += 0.01);
    try {
      const shown = [];
      for (let step = 0; step < 5; step++, time += 100) {
        scene.firstChild.position = [step / 100, 0, 0];
        await frames(3);
        shown.push(canvasOf(scene) === glCanvas());
      }
      expect(shown).to.deep.equal([false, true, true, true, true]);
    } finally {
      delete performance.now;
    }
  });

  it('keeps the GL canvas under a mouse, which may light a part at any moment', async function () {
    if (!matchMedia('(hover)').matches) this.skip();
    const scene = await mount(BOX);
    await sendMouse({ type: 'move', position: [5, 5] });
    await pause();
    scene.firstChild.color = 'blue';
    await scene.settled();
    expect(canvasOf(scene)).to.equal(glCanvas());
  });

  it('follows a whole touch that wakes it', async () => {
    const scene = await mount(BOX, 'camera-controls');
    await pause();
    await scene.settled();
    expect(canvasOf(scene)).not.to.equal(glCanvas());
    const targetsOfTouch = new Set();
    for (const type of ['touchstart', 'touchend']) scene.addEventListener(type, () => targetsOfTouch.add(type));
    await touch([60, 100, 160, 100]);
    await until(() => targetsOfTouch.size === 2);
  });
});

describe('a moving scene', () => {
  it('shows the GL canvas itself while the others are off screen', async () => {
    const page = addMarkup(markup(BOX, 'auto-rotate') + SPACER + markup(BOX, 'auto-rotate loading="eager"'));
    const [first, , second] = page.children;
    await first.settled();
    await frames(2);
    expect(canvasOf(first)).to.equal(glCanvas());

    second.scrollIntoView();
    await until(() => canvasOf(second) === glCanvas());
    expectColor((await screenOf(second)).center, RED);
  });

  it('gets it after a while beside a still one, which keeps its picture', async () => {
    const [moving, still] = addMarkup(markup(BOX, 'auto-rotate') + markup(BOX)).children;
    await Promise.all([moving.settled(), still.settled()]);
    await until(() => canvasOf(moving) === glCanvas());
    still.firstChild.color = 'blue';
    await still.settled();
    expect(canvasOf(moving)).not.to.equal(glCanvas());
    await until(() => canvasOf(moving) === glCanvas());
    expectColor((await screenOf(moving)).center, RED);
    expectColor((await screenOf(still)).center, BLUE);
  });
});
