import { expect } from '@open-wc/testing';
import { difference, expectColor, messages, mount, pictureOf } from '../helpers.js';
import { press } from './support.js';

const BALLS = [
  ['red', '0 0 1'],
  ['lime', '1 0 0'],
  ['blue', '0 1 0'],
]
  .map(([color, position]) => `<effect-mesh shape="sphere" color="${color}" position="${position}"></effect-mesh>`)
  .join('');
const mountBalls = (attributes) => mount(BALLS, attributes, 'shading="unlit"');

function expectOrbit(scene, expected) {
  scene.getCameraView().orbit.forEach((value, at) => expect(value).to.be.closeTo(expected[at], 0.01));
}

describe('camera-orbit', () => {
  it('looks from +z at 0 0, from +x at 90 0 and from above at 0 90', async () => {
    const scene = await mountBalls('camera-target="0 0 0"');
    for (const [orbit, color] of [
      ['0 0', [255, 0, 0]],
      ['90deg 0deg', [0, 255, 0]],
      ['0 90 1.2', [0, 0, 255]],
    ]) {
      scene.setAttribute('camera-orbit', orbit);
      expectColor((await pictureOf(scene)).center, color);
    }
    scene.setAttribute('camera-orbit', '0 0 0');
    expect(messages).to.eql([
      '<effect-scene> camera-orbit="0 0 0" is not two angles, and perhaps a zoom above 0. It is ignored.',
    ]);
  });

  it('fits a box of any shape at zoom 1, and shows half as much at zoom 2', async () => {
    const scene = await mount(
      '<effect-mesh shape="plane" color="red"></effect-mesh>',
      'camera-orbit="0 0"',
      'shading="unlit"',
    );
    const side = async () => Math.sqrt((await pictureOf(scene)).find().count);
    for (const width of [400, 100]) {
      scene.style.width = `${width}px`;
      expect(await side()).to.be.closeTo(Math.min(width, 200) / 1.08, 2);
    }
    scene.cameraOrbit = [0, 0, 0.5];
    expect(await side()).to.be.closeTo(50 / 1.08, 2);
  });

  it('keeps the reader within the limits, and tells the view as attributes that give it again', async () => {
    const scene = await mountBalls(
      'camera-controls camera-orbit="30 20 0.8" min-elevation="10" max-elevation="40" min-zoom="0.7" max-zoom="0.9"',
    );
    const { distance } = scene.getCameraView();
    expectOrbit(scene, [30, 20, 0.8]);
    scene.focus();
    for (const [keys, elevation, zoom] of [
      [['ArrowUp', '-'], 10, 0.7],
      [['ArrowDown', 'ArrowDown', 'ArrowDown', '=', '=', 'ArrowLeft'], 40, 0.9],
    ]) {
      await press(...keys);
      await scene.settled();
      expect(scene.getCameraView().orbit[1]).to.be.closeTo(elevation, 0.01);
      expect(scene.getCameraView().distance).to.be.closeTo((distance * 0.8) / zoom, 0.01);
    }
    const [steered, view] = [await pictureOf(scene), scene.getCameraView()];
    expect(view).to.include({ steered: true, target: null });
    Object.assign(scene, { cameraControls: false, cameraOrbit: view.orbit });
    expect(difference(await pictureOf(scene), steered)).to.equal(0);
  });
});
