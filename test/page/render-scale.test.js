import { expect } from '@open-wc/testing';
import { frames, mount, pictureOf } from '../helpers.js';
import { LAVA, sizeOf } from './support.js';

// Frames are told a made-up time, so that the outcome does not depend on the machine.
let interval = 0;
let now = 0;
const { requestAnimationFrame } = window;
window.requestAnimationFrame = (callback) => requestAnimationFrame(() => callback(now));
(function advance() {
  now += interval;
  requestAnimationFrame(advance);
})();

async function widthAfter(scene, count, milliseconds) {
  interval = milliseconds;
  await frames(count / 2);
  await scene.settled();
  await frames(count / 2);
  return sizeOf(scene)[0];
}

describe('resolution under load', () => {
  beforeEach(() => (interval = 16));

  it('drops to half while frames stay slow, and is full in a capture and at rest', async () => {
    const scene = await mount(LAVA);
    expect(await widthAfter(scene, 80, 100)).to.equal(100);
    expect((await pictureOf(scene)).width).to.equal(200);
    expect(await widthAfter(scene, 4, 100)).to.equal(100);
    scene.paused = true;
    await scene.settled();
    expect(sizeOf(scene)).to.eql([200, 200]);
  });

  it('rises again when frames recover', async () => {
    const scene = await mount(LAVA, 'min-render-scale="0.8"');
    expect(await widthAfter(scene, 40, 100)).to.equal(160);
    expect(await widthAfter(scene, 100, 33)).to.equal(200);
  });

  it('stays full after a slow start, and on a 30 Hz display', async () => {
    const scene = await mount(LAVA);
    expect(await widthAfter(scene, 8, 300)).to.equal(200);
    expect(await widthAfter(scene, 60, 33.4)).to.equal(200);
  });

  it('stays full with min-render-scale="1"', async () => {
    expect(await widthAfter(await mount(LAVA, 'min-render-scale="1"'), 60, 100)).to.equal(200);
  });
});
