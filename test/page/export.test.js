import { expect } from '@open-wc/testing';
import { loopTimeline, stepsTimeline } from '../../src/features/export/timeline.ts';
import { STILL } from '../../src/features/shadows/quality.ts';
import { difference, expectColor, messages, mount, pictureOf, readPicture } from '../helpers.js';
import { until } from '../tools/until.js';

const COLORS = { red: [255, 0, 0], lime: [0, 255, 0], blue: [0, 0, 255] };
const GUIDE = `<effect-mesh shape="box">${Object.keys(COLORS)
  .map((color) => `<effect-step duration="0.2"><part-style parts="*" color="${color}"></part-style></effect-step>`)
  .join('')}</effect-mesh>`;
const BOX = '<effect-mesh shape="box" color="red"></effect-mesh>';
const GIF = { type: 'image/gif', width: 40, fps: 5 };

const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It did not reject'),
    (error) => error,
  );

describe('toBlob()', () => {
  it('shows any step, and leaves the page as it was', async () => {
    const scene = await mount(GUIDE, 'step="2"');
    const before = await pictureOf(scene);
    let events = 0;
    scene.addEventListener('effect-step', () => events++);
    const blobs = await Promise.all([3, 1].map((step) => scene.toBlob({ step })));
    expectColor((await readPicture(blobs[0])).center, COLORS.blue);
    expectColor((await readPicture(blobs[1])).center, COLORS.red);
    expect([events, scene.step]).to.eql([0, 2]);
    expect(difference(await pictureOf(scene), before)).to.equal(0);
    expect(messages).to.eql([]);
  });

  it('has exactly the size that is asked for, with the view fitted to it', async () => {
    const scene = await mount(BOX);
    const wide = await readPicture(await scene.toBlob({ width: 301, height: 100 }));
    expect([wide.width, wide.height]).to.eql([301, 100]);
    // The front of the box is 4.5 from the camera, whose field of view is 30° high.
    const { left, right, top, bottom } = wide.find((_, green) => green < 128);
    for (const side of [right - left, bottom - top])
      expect(side).to.be.closeTo(50 / (4.5 * Math.tan(Math.PI / 12)), 1.5);
    expect((await readPicture(await scene.toBlob({ height: 50 }))).width).to.equal(50);
    expect((await pictureOf(scene)).width).to.equal(200);
  });

  it('lets the page run while the GPU refines its shadows', async () => {
    const scene = await mount(
      `${BOX}<effect-mesh shape="sphere" position="1 0 0"></effect-mesh>`,
      'shading="pbr" shadows="self"',
    );
    const { scene: live } = scene;
    const drawsByTask = [];
    let isNewTask = true;
    live.draw = () => {
      if (isNewTask && live.driver.isOffline) drawsByTask.push(0);
      if (isNewTask) queueMicrotask(() => (isNewTask = true));
      isNewTask = false;
      if (live.driver.isOffline) drawsByTask[drawsByTask.length - 1]++;
      Object.getPrototypeOf(live).draw.call(live);
    };
    await scene.toBlob({ width: 40 });
    // Only the last is read back, and it has one frame to wait for.
    expect(drawsByTask).to.eql([STILL.samples, 1]);
  });

  it('rejects if the scene is removed while the GPU works, and keeps nothing of it there', async () => {
    const scene = await mount(BOX);
    const { scene: live } = scene;
    live.draw = () => live.driver.isOffline && queueMicrotask(() => scene.remove());
    expect((await failureOf(scene.toBlob({ width: 40 }))).message).to.include('must be in a page');
    await until(() => !live.list);
  });

  it('lays labels out for that size', async () => {
    const label = '<effect-hotspot position="1 0 0" style="background: blue; color: blue">X</effect-hotspot>';
    const scene = await mount(`<effect-mesh shape="box" color="red">${label}</effect-mesh>`);
    const picture = await readPicture(await scene.toBlob({ width: 400, height: 100, labels: true }));
    const { left, right } = picture.find((red, _, blue) => blue > 200 && red < 50);
    expect((left + right) / 2).to.be.closeTo(200 + 50 / (5 * Math.tan(Math.PI / 12)), 2);
  });

  it('keeps the view that the reader has chosen', async () => {
    const scene = await mount(
      GUIDE.replaceAll('<effect-step', '$& camera-orbit="40 10"'),
      'camera-controls',
      'shading="unlit"',
    );
    scene.focus();
    scene.shadowRoot.activeElement.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true, composed: true }),
    );
    await scene.settled();
    const before = scene.getCameraView();
    expect(before.steered).to.equal(true);
    await scene.toBlob({ step: 3 });
    await scene.settled();
    expect(scene.getCameraView().steered).to.equal(true);
    expect(scene.getCameraView().orbit[0]).to.be.closeTo(before.orbit[0], 0.1);
  });

  it("puts the page's background behind a JPEG", async () => {
    const scene = await mount(BOX);
    scene.parentNode.style.background = 'rgb(0 0 255 / 50%)';
    expectColor((await readPicture(await scene.toBlob('image/jpeg'), 'black')).pixel(4, 4), [127, 127, 255], 4);
  });

  it('names what is wrong with its options', async () => {
    const scene = await mount(GUIDE);
    expect((await failureOf(scene.toBlob({ step: 4 }))).message).to.include('steps 1 to 3');
    expect((await failureOf(scene.toBlob({ width: 1e5 }))).message).to.include('to 4096');
    expect((await failureOf(scene.toBlob({ background: 'bleu' }))).message).to.include('"bleu"');
  });
});

describe('toVideo()', () => {
  it('makes a GIF of the steps, which starts with the first', async () => {
    const scene = await mount(GUIDE, 'step="3"');
    const shares = [];
    const gif = await scene.toVideo({ ...GIF, seconds: 1, onprogress: (done) => shares.push(done) });
    expect(shares).to.eql([0.2, 0.4, 0.6, 0.8, 1]);
    expectColor((await readPicture(gif)).center, COLORS.red, 4);
    expectColor((await pictureOf(scene)).center, COLORS.blue);
  });

  it('leaves the scene as it was when it is cancelled', async () => {
    const scene = await mount(BOX, 'auto-rotate time="2"');
    const before = await pictureOf(scene);
    const cancel = new AbortController();
    const film = scene.toVideo({ ...GIF, signal: cancel.signal, onprogress: (done) => done > 0.05 && cancel.abort() });
    expect((await failureOf(film)).name).to.equal('AbortError');
    expect(difference(await pictureOf(scene), before)).to.equal(0);
    expect(scene.scene.clock.time).to.equal(2);
  });

  it('says which types there are, where a codec is missing', async () => {
    const scene = await mount(BOX);
    const { VideoEncoder } = window;
    window.VideoEncoder = undefined;
    const error = await failureOf(scene.toVideo({ type: 'video/mp4' })).finally(() =>
      Object.assign(window, { VideoEncoder }),
    );
    expect(error.name).to.equal('NotSupportedError');
    expect(error.message).to.include('It can make image/gif.');
  });
});

describe("a film's length", () => {
  it('gives a step with more words more time', () => {
    const steps = [
      { duration: 1, text: '' },
      { duration: 1, text: 'x'.repeat(28) },
      { duration: 0.5, text: '' },
    ];
    expect(stepsTimeline(steps)).to.eql({ seconds: 8, stepStarts: [0, 1.5, 6] });
    expect(stepsTimeline(steps, 4)).to.eql({ seconds: 4, stepStarts: [0, 0.75, 3] });
  });

  it('is a whole number of every cycle, and of turns', () => {
    expect(loopTimeline([2, 3])).to.include({ seconds: 6, fadesSeam: false });
    expect(loopTimeline([4], 15)).to.include({ seconds: 16, turnSeconds: 16, fadesSeam: false });
    expect(loopTimeline([], 15)).to.include({ seconds: 15, turnSeconds: 15 });
  });

  it('fades the seam of what never repeats', () => {
    expect(loopTimeline([NaN])).to.include({ seconds: 6, fadesSeam: true });
    expect(loopTimeline([7, Math.E * 4]).fadesSeam).to.equal(true);
  });
});
