import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { mat4 } from 'gl-matrix';
import { Loader } from '../../src/dom/loader.ts';
import { capture } from '../../src/runtime/compositor.ts';
import { externalViews } from '../../src/runtime/external-views.ts';
import { expectColor, frames, mount, pictureOf, readPicture } from '../helpers.js';
import { until } from '../tools/until.js';

const BOX = '<effect-mesh shape="box" color="red"></effect-mesh>';
const AUTOMATIC = 'shading="unlit" shadows="none" camera-orbit="0 0"';

describe('a plugin', () => {
  it('gets the phases of a frame in order, and is disposed of when its scene leaves the page', async () => {
    const element = await mount(BOX);
    const calls = [];
    const hooks = ['connect', 'dispose', 'update', 'beforeBuild', 'rebuilt', 'placed', 'writeUniforms', 'finished'];
    const plugin = Object.fromEntries(hooks.map((hook) => [hook, () => void calls.push(hook)]));
    element.scene.plugins.add(plugin);
    await element.settled();
    expect(calls.slice(0, 7)).to.eql(hooks.toSpliced(1, 1));

    const { parentNode } = element;
    calls.length = 0;
    element.remove();
    parentNode.append(element);
    element.scene.plugins.remove(plugin);
    await element.settled();
    expect(calls).to.eql(['dispose', 'connect', 'dispose']);
  });

  it('is made once for each scene by use(), and loses its listeners with its signal', async () => {
    const element = await mount(BOX);
    class Counter {
      count = 0;
      connect(signal) {
        addEventListener('ping', () => this.count++, { signal });
      }
    }
    const counter = element.scene.plugins.use(Counter);
    expect(element.scene.plugins.use(Counter)).to.equal(counter);
    dispatchEvent(new Event('ping'));
    element.remove();
    dispatchEvent(new Event('ping'));
    expect(counter.count).to.equal(1);
  });

  it("is fetched once its condition holds, as the manual's example is", async () => {
    const element = await mount(BOX, 'camera-controls auto-rotate', AUTOMATIC);
    const { scene } = element;
    let loads = 0;
    const load = () => (loads++, import('./return-home.ts'));
    scene.plugins.use(Loader).register([{ name: 'return-after', when: ({ values }) => values.returnAfter, load }]);
    await element.settled();
    element.focus();
    await sendKeys({ press: 'ArrowUp' });
    await element.settled();
    expect([loads, element.getCameraView().steered]).to.eql([0, true]);

    element.values.returnAfter = 0.1;
    await until(() => !element.getCameraView().steered);
    await element.settled();
    expect(element.getCameraView().orbit[1]).to.be.closeTo(0, 0.1);
    expect(loads).to.equal(1);
  });

  it('gets the room that it asks for, whatever others ask, and gives back only its own', async () => {
    const element = await mount(BOX, '', AUTOMATIC);
    const { framing } = element.scene;
    const top = async () => (await pictureOf(element)).find().top;
    const [alone, first, second] = [await top(), {}, {}];
    framing.reserve(first, { top: 80 });
    framing.reserve(second, { top: 40 });
    expect(await top()).to.be.within(80, 95);
    framing.reserve(first);
    expect(await top()).to.be.within(40, 55);
    framing.reserve(second);
    expect(await top()).to.equal(alone);
  });
});

describe('a driver', () => {
  const createDriver = () => ({
    time: 0,
    requests: 0,
    now() {
      return this.time;
    },
    requestFrame() {
      this.requests++;
    },
  });

  /** Runs one frame, and gives its picture. */
  async function step(scene) {
    scene.update();
    const canvas = capture(scene);
    scene.finishFrame();
    return readPicture(await new Promise((resolve) => canvas.toBlob(resolve)));
  }

  it('gives a scene its clock and its frames, until it hands the scene back', async () => {
    const element = await mount(
      `<effect-mesh shape="box" color="red">
         <effect-animate attribute="position" from="0 0 0" to="1 0 0" duration="10" easing="linear"></effect-animate>
       </effect-mesh>`,
    );
    const { scene } = element;
    const driver = createDriver();
    scene.drive(driver);
    await step(scene);
    const start = scene.clock.time;
    await frames(3);
    expect(scene.clock.time).to.equal(start);
    expect(driver.requests).to.equal(2);

    driver.time += 2.5;
    await step(scene);
    expect(scene.clock.time).to.be.closeTo(start + 2.5, 1e-9);

    scene.drive();
    await frames(3);
    expect(scene.clock.time).to.be.above(start + 2.5);
    expect(driver.requests).to.equal(3);
  });

  it('gives it views, each with a viewport of its own', async () => {
    const { scene } = await mount(`${BOX}<effect-mesh shape="box" color="blue" position="0 0 -1"></effect-mesh>`);
    const projection = mat4.perspective([], Math.PI / 6, 0.5, 0.1, 100);
    const from = (z, x) => ({
      view: mat4.lookAt([], [0, 0, z], [0, 0, 0], [0, 1, 0]),
      projection,
      viewport: { x, y: 0, width: 100, height: 200, pixelRatio: 1 },
    });
    scene.drive({ ...createDriver(), views: externalViews([from(10, 0), from(-10, 100)]) });
    const picture = await step(scene);
    expectColor(picture.pixel(50, 100), [255, 0, 0]);
    expectColor(picture.pixel(150, 100), [0, 0, 255]);
    // A face of side 1 at a distance of 9.5.
    const { top, bottom } = picture.find((red, _, blue) => red > 200 && blue < 50);
    expect(bottom - top).to.be.closeTo(100 / (9.5 * Math.tan(Math.PI / 12)), 1.5);
  });
});
