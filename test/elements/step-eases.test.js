import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { CaptureController } from '../../src/dom/capture-controller.ts';
import { expectColor, messages, mount, pictureOf, readPicture } from '../helpers.js';
import { squares } from './parts-support.js';
import { expectIdle, is, LIME, RED, WHITE } from './support.js';

const BUTTON_ROW = 42;
const PAIR = squares(['Left', -0.5, 0, 0.2], ['Right', 0.5, 0, 0.2]);
const model = (...steps) =>
  `<effect-mesh src="${PAIR}" color="lime">${steps.map((each) => `<effect-step duration="10" ${each}</effect-step>`).join('')}</effect-mesh>`;
const style = (attributes) => `<part-style ${attributes}></part-style>`;

/** Frames that take as long as the test says, so that it does not depend on the machine's speed. */
function takeTime({ scene }) {
  const { clock } = scene;
  let seconds = 0;
  clock.tick = (...args) => {
    Object.getPrototypeOf(clock).tick.apply(clock, args);
    [clock.realStep, seconds] = [seconds || 1e-9, 0];
  };
  return async (passing) => {
    await Promise.resolve();
    seconds = passing;
    return readPicture(scene.plugins.use(CaptureController).draw());
  };
}

describe('a change of step', () => {
  it('eases moves, turns, colours and opacity, and turns back from wherever they are', async () => {
    const styles = style('parts="Left" move="0 0.8 0" color="red"') + style('parts="Right" opacity="0.2"');
    const scene = await mount(model('>', `>${styles}`, `>${style('turn="0 0 540"')}`));
    const after = takeTime(scene);
    scene.step = 2;
    let picture = await after(5);
    expectColor(picture.at(-0.5, 0.4), [128, 128, 0]);
    expectColor(picture.at(-0.5, 0.1), WHITE);
    expectColor(picture.at(0.5, 0), [102, 255, 102]);
    scene.step = 1;
    picture = await after(5);
    expectColor(picture.at(-0.5, 0.05), [64, 191, 0]);
    expectColor(picture.at(-0.5, 0.45), WHITE);
    expectColor(picture.at(0.5, 0), [51, 255, 51]);
    expectColor((await after(5)).at(-0.5, -0.15), LIME);
    scene.step = 3;
    expectColor((await after(5)).at(0, 0.5), LIME);
    await after(5);
    await expectIdle(scene);
  });

  it('takes the camera to where the parts of the step are, and jumps under reduced motion', async () => {
    const moved = style('parts="Right" move="0 3 0" color="red"');
    const steps = model('camera-orbit="80 0">', `camera-orbit="0 0" focus-parts="Right">${moved}`);
    const scene = await mount(steps, '', 'shading="unlit"');
    const after = takeTime(scene);
    scene.step = 2;
    await after(5);
    expect(scene.getCameraView().orbit[0]).to.be.closeTo(40, 0.1);
    expect((await after(5)).find(is(RED)).count).to.be.closeTo(((200 - BUTTON_ROW) / 1.08) ** 2, 600);
    await emulateMedia({ reducedMotion: 'reduce' });
    try {
      scene.step = 1;
      expect((await pictureOf(scene)).find(is(LIME)).count).to.be.above(100);
      expect(scene.getCameraView().orbit[0]).to.be.closeTo(80, 0.1);
    } finally {
      await emulateMedia({ reducedMotion: 'no-preference' });
    }
  });

  it('names the element whose selector is bad, in a step that is yet to come too', async () => {
    await mount(
      model('>', `focus-parts="Rigth">${style('parts="Lefd"')}<effect-hotspot anchor="Lift"></effect-hotspot>`),
    );
    expect(messages.toSorted()).to.eql([
      '<effect-hotspot> anchor: the model has no "Lift". Nearest: "Left", "Right".',
      '<effect-step> focus-parts: the model has no "Rigth". Nearest: "Right", "Left".',
      '<part-style> parts: the model has no "Lefd". Nearest: "Left", "Right".',
    ]);
  });
});
