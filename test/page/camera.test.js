import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import {
  addMarkup,
  countCalls,
  difference,
  draw,
  frames,
  FRONT,
  messages,
  mount,
  pictureOf,
  UNIT,
} from '../helpers.js';
import { cdp } from '../tools/client.js';
import { withSteadyFrames } from '../tools/frame-time.js';
import { BOX, click, drag, press, record, rowUrl, shownPart, sleep, SPACER, touch, until, wheel } from './support.js';

const plane = (attributes = '') => `<effect-mesh shape="plane" color="red" ${attributes}></effect-mesh>`;
const steerable = (attributes = '') => mount(BOX, `camera-controls ${attributes}`);
const distanceOf = (scene) => scene.scene.camera.orbit.distance;

async function expectEye(scene, expected) {
  await frames();
  await scene.settled();
  const eye = [...scene.scene.camera.eye];
  expected.forEach((value, axis) => expect(eye[axis], `eye at ${eye}`).to.be.closeTo(value, 0.01));
}

describe('the camera', () => {
  it('shows near and far things at one size when orthographic', async () => {
    for (const z of [-3, 0, 2]) {
      const { left, right } = (await draw(plane(`position="0 0 ${z}"`), 'projection="orthographic"')).find();
      expect(right - left).to.be.closeTo(UNIT, 2);
    }
  });

  it('frames the parts in focus-parts', async () => {
    const model = `<effect-mesh src="${await rowUrl('Left', 'Middle', 'Right')}" color="red"></effect-mesh>`;
    const scene = await mount(model, 'focus-parts="Right"', 'shading="unlit"');
    expect((await scene.pick(100, 100)).part).to.equal('Right');
    expect((await scene.pick(40, 100)).part).to.equal('Right');
    scene.focusParts = 'Rihgt';
    await scene.settled();
    expect((await scene.pick(100, 100)).part).to.equal('Middle');
    expect(messages.join()).to.contain('focus-parts: the model has no "Rihgt". Nearest: "Right"');
  });
});

describe('camera-controls', () => {
  it('does not shift the first frame’s view when its script comes', async () => {
    const scene = addMarkup(`<effect-scene camera-controls style="width: 200px">${BOX}</effect-scene>`).firstChild;
    while (scene.scene.isBlank) await frames();
    const first = [...scene.scene.camera.eye];
    expect(Math.hypot(...first)).to.be.above(1);
    await expectEye(scene, first);
  });

  it('leaves a scene without it alone', async () => {
    const scene = await steerable();
    scene.cameraControls = false;
    await drag([50, 100], [150, 100]);
    await expectEye(scene, [0, 0, 5]);
    expect(scene.shadowRoot.querySelector('[tabindex]:not([hidden])')).to.equal(null);
  });

  it('orbits half a turn for a drag across its height, and stops at the pole', async () => {
    const scene = await steerable();
    await drag([150, 100], [50, 100]);
    await expectEye(scene, [5, 0, 0]);
    await drag([100, 20], [100, 400]);
    await expectEye(scene, [0, 5, 0]);
  });

  it('pans with the right button, so that the content follows the pointer', async function () {
    // WebKitGTK's driver never lets the right button go.
    if (navigator.vendor.startsWith('Apple')) this.skip();
    const scene = await steerable();
    await drag([100, 100], [130, 120], 'right');
    await expectEye(scene, [-30 / UNIT, 20 / UNIT, 5]);
  });

  it('neither picks nor clicks in a drag', async () => {
    const scene = await steerable();
    const clicks = record(scene, 'effect-click');
    await sendMouse({ type: 'move', position: [100, 100] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [120, 100] });
    await scene.settled();
    const picks = await countCalls(['readPixels'], async () => {
      await sendMouse({ type: 'move', position: [100, 100] });
      await scene.settled();
    });
    await sendMouse({ type: 'up' });
    await scene.settled();
    expect([picks, clicks.length]).to.eql([0, 0]);
    await click(scene);
    await until(() => clicks.length);
  });

  it('orbits, zooms and pans by keyboard, within limits', async () => {
    const scene = await steerable();
    await press('Tab', ...Array(6).fill('ArrowLeft'));
    await expectEye(scene, [5, 0, 0]);
    await press('Home', 'Equal');
    await expectEye(scene, [0, 0, 5 * Math.exp(-0.2)]);
    await press(...Array(15).fill('Equal'));
    await expectEye(scene, [0, 0, 0.5]);
    await press(...Array(25).fill('Minus'));
    await expectEye(scene, [0, 0, 15]);
    await sendKeys({ down: 'Shift' });
    await press(...Array(5).fill('ArrowRight'));
    await sendKeys({ up: 'Shift' });
    await expectEye(scene, [-Math.sqrt(3) / 2, 0, 15]);
  });

  for (const [way, reset] of Object.entries({
    key: () => press('Home'),
    button: (scene) => click(shownPart(scene, 'reset')),
    method: (scene) => scene.resetCamera(),
    async 'double click'() {
      for (const type of ['mousePressed', 'mouseReleased']) {
        await cdp('Input.dispatchMouseEvent', { type, x: 50, y: 100, button: 'left', clickCount: 2 });
      }
    },
  })) {
    it(`resets by ${way}`, async () => {
      const scene = await steerable();
      await drag([150, 100], [50, 100]);
      await expectEye(scene, [5, 0, 0]);
      await reset(scene);
      await expectEye(scene, [0, 0, 5]);
      expect(shownPart(scene, 'reset')).to.equal(undefined);
    });
  }

  it('leaves the wheel to the page until it is clicked, and again at the end of the zoom', async () => {
    const scene = await steerable();
    addMarkup(SPACER);
    await wheel(20);
    await until(() => scrollY === 20);
    await wheel(-100, { ctrl: true });
    await expectEye(scene, [0, 0, 5 * Math.exp(-0.25)]);
    await click(scene);
    await wheel(125);
    await expectEye(scene, [0, 0, 5]);
    expect(scrollY).to.equal(20);
    for (let turn = 0; turn < 12 && scrollY === 20; turn++) await wheel(125);
    await until(() => scrollY > 20);
  });

  it('orbits by a finger sideways, zooms by a pinch, and lets a finger scroll', async () => {
    const scene = await steerable();
    addMarkup(SPACER);
    await touch([150, 100, 50, 100]);
    await expectEye(scene, [5, 0, 0]);
    await touch([70, 100, 40, 100], [130, 100, 160, 100]);
    await scene.settled();
    expect(distanceOf(scene)).to.be.closeTo(2.5, 0.01);
    const eye = [...scene.scene.camera.eye];
    await touch([100, 180, 102, 60]);
    await until(() => scrollY > 50);
    await expectEye(scene, eye);
  });

  it('glides to new camera attributes, and ends on the same picture as a scene that starts there', async () => {
    const scene = await steerable();
    await drag([100, 100], [80, 120]);
    await scene.settled();
    const [before] = scene.scene.camera.eye;
    await withSteadyFrames(() => {
      scene.setAttribute('camera-position', '4 2 3');
      scene.fov = 50;
      return frames(2);
    });
    expect(scene.scene.camera.eye[0]).to.be.above(before).and.below(3.99);
    expect(difference(await pictureOf(scene), await draw(BOX, 'camera-position="4 2 3" fov="50"'))).to.equal(0);
  });

  it("keeps the reader's view through a resize, and when an equal array is set again", async () => {
    const scene = await steerable();
    await drag([150, 100], [50, 100]);
    scene.style.width = '300px';
    scene.cameraPosition = [0, 0, 5];
    await expectEye(scene, [5, 0, 0]);
  });

  it('frames its content so that it is all in view from above too', async () => {
    const slab = '<effect-mesh shape="box" color="red" scale="3 0.1 3"></effect-mesh>';
    const scene = await mount(slab, 'camera-controls style="width: 400px; height: 200px"', 'shading="unlit"');
    scene.focus();
    for (let step = 0; step < 3; step++) {
      await press('ArrowDown', 'ArrowDown', 'ArrowLeft');
      const { top, bottom } = (await pictureOf(scene)).find();
      expect(Math.min(top, 200 - bottom)).to.be.above(0);
    }
  });

  it('holds the turntable while the reader steers, and then lets it go on', async () => {
    const scene = await mount(BOX, 'camera-controls auto-rotate', FRONT);
    const { camera } = scene.scene;
    await until(() => camera.turn > 0);
    await sendMouse({ type: 'move', position: [100, 100] });
    await sendMouse({ type: 'down' });
    await frames(2);
    const { turn } = camera;
    await sleep(200);
    await sendMouse({ type: 'up' });
    expect(camera.turn).to.equal(turn);
    await until(() => camera.turn > turn);
  });
});
