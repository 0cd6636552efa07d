import { expect } from '@open-wc/testing';
import { currentGpu } from '../../src/gl/context.ts';
import { DataTexture } from '../../src/gl/data-texture.ts';
import { shownPart, until } from '../page/support.js';
import { countCalls, difference, draw, DRAW_CALLS, expectColor, mount, pictureOf, UNIT } from '../helpers.js';
import { gridOf, halved, modelOf, octahedron } from './solids.js';
import { expectIdle, is, RED, ROBOT, shader, WHITE } from './support.js';

const FLAT = 'projection="orthographic"';
const edges = (attributes, content = '') =>
  `<edge-view ${attributes} line-color="red" line-width="4">${content}</edge-view>`;
const mesh = (attributes) => `<effect-mesh ${attributes}></effect-mesh>`;

/** How many pixels' worth of red on white a row has between two values of x. */
function inkIn(picture, from, to, y = 0) {
  let ink = 0;
  for (let x = Math.round(100 + from * UNIT); x < 100 + to * UNIT; x++) {
    ink += 1 - picture.pixel(x, Math.round(100 - y * UNIT))[1] / 255;
  }
  return ink;
}

describe('<edge-view>', () => {
  it('notes lines that the GPU has no room for, until their mesh has gone', async () => {
    const scene = await mount(edges('', mesh('shape="box"')), 'style="width: 16px; height: 16px"');
    const gpu = currentGpu();
    const [{ maxSize }, { roomWithin }] = [gpu, DataTexture.prototype];
    // This is enough for the edges of a box, but not for those of a sphere.
    gpu.maxSize = 16;
    DataTexture.prototype.roomWithin = () => Infinity;
    try {
      const shape = scene.querySelector('effect-mesh');
      shape.shape = 'sphere';
      await scene.settled();
      await until(() => shownPart(scene, 'note')?.textContent.startsWith('Some lines are left out'));
      shape.shape = 'box';
      await scene.settled();
      expect(shownPart(scene, 'note')?.textContent).to.equal(undefined);
    } finally {
      gpu.maxSize = maxSize;
      DataTexture.prototype.roomWithin = roomWithin;
    }
  });

  it('draws creases and silhouettes equally wide, at any size of model', async () => {
    for (const size of [0.002, 200]) {
      const shapes =
        mesh(`shape="box" rotation="0 45 0" scale="${size * 0.8}" position="${-size * 0.6} 0 0"`) +
        mesh(`shape="sphere" scale="${size}" position="${size * 0.7} 0 0"`);
      const picture = await draw(edges('', shapes), `camera-position="0 0 ${size * 5}" ${FLAT}`);
      for (const x of [-1.17, -0.6, -0.03, 0.2, 1.2])
        expect(inkIn(picture, x - 0.1, x + 0.1), `at ${x}`).to.be.closeTo(4, 0.5);
      expect(inkIn(picture, 0.3, 1.1)).to.equal(0);
    }
  });

  it('follows crease-angle and line-width, and adds hidden lines faintly', async () => {
    const scene = await mount(edges('shape="box" rotation="0 30 0"'), FLAT);
    // The nearest and the farthest upright edge.
    const x = Math.SQRT1_2 * Math.sin(Math.PI / 12);
    const inks = async (values) => {
      Object.assign(scene.firstChild, values);
      const picture = await pictureOf(scene);
      return [-x, x].map((at) => inkIn(picture, at - 0.1, at + 0.1));
    };
    expectColor(await inks({ creaseAngle: 89 }), [4, 0], 0.3);
    expectColor(await inks({ lineWidth: 0.5 }), [0.5, 0], 0.15);
    expectColor(await inks({ lineWidth: 4, hiddenLines: true }), [4, 4 * 0.22], 0.3);
    expectColor(await inks({ creaseAngle: 90 }), [0, 0], 0);
    await expectIdle(scene);
  });

  it('draws where one part runs into another', async () => {
    const picture = await draw(
      edges('', mesh('shape="box" scale="2.4 2.4 1"') + mesh('shape="cone" rotation="90 0 0" scale="2"')),
      FLAT,
    );
    // The cone's radius is 0.25 where it leaves the box.
    expect(inkIn(picture, 0.15, 0.35)).to.be.closeTo(4, 0.6);
    expect(inkIn(picture, 0.35, 1.1)).to.equal(0);
  });

  it('gives no line to a T-junction that is no crease', async () => {
    const faces = octahedron();
    const drawn = (some) => draw(edges(`src="${modelOf(some)}" crease-angle="80"`), FLAT);
    const [whole, cracked] = [
      await drawn(faces),
      await drawn(faces.flatMap((face, at) => (at % 3 ? [face] : halved(face).flatMap(halved)))),
    ];
    expect(inkIn(whole, -0.5, 0.5, 0.2)).to.equal(0);
    expect(whole.find(is(RED)).count).to.be.above(1000);
    expect(difference(whole, cracked, 128)).to.be.below(20);
  });

  it('is hidden by a wall, moved by a hook, ended by a cut and faint on a ghost', async () => {
    const box = mesh('shape="box"');
    const wall = mesh('shape="plane" scale="2" position="-1 0 1"');
    for (const content of [wall + edges('', box), edges('', box) + wall]) {
      const picture = await draw(content, FLAT);
      expectColor([inkIn(picture, -0.6, -0.4), inkIn(picture, 0.4, 0.6)], [0, 4], 0.3);
    }
    const moved = await draw(
      edges('', shader('void vertex(inout Surface s) { s.position.x += 0.5; }', 'shape="box"')),
      FLAT,
    );
    expect(inkIn(moved, 0.9, 1.1)).to.be.closeTo(4, 0.3);
    const halves = await draw(`<section-cut normal="x" offset="0">${edges('', box)}</section-cut>`, FLAT);
    expect(halves.find().right).to.be.closeTo(100, 3);
    const capped = await draw(`<section-cut>${edges('shape="sphere" scale="2"')}</section-cut>`, FLAT);
    expect(inkIn(capped, 0.8, 1.2)).to.be.within(4, 6.5);
    const ghost = await draw(
      mesh('shape="box" rotation="0 30 0"').replace(
        '></',
        `>${edges('parts="*"')}<part-style parts="*" opacity="0.2"></part-style></`,
      ),
      FLAT,
    );
    expectColor([inkIn(ghost, -0.3, -0.1), inkIn(ghost, 0.1, 0.3)], [4 * 0.4 * 0.8, 0], 0.35);
  });

  it('follows a skinned model', async () => {
    const plain = (await draw(mesh(`${ROBOT} animation="Run" color="black"`), 'time="0.2"')).find();
    const lines = (await draw(edges(`${ROBOT} animation="Run" color="black"`), 'time="0.2"')).find(is(RED));
    expectColor([lines.left, lines.right, lines.top], [plain.left - 3, plain.right + 3, plain.top - 3], 2);
  });

  it('takes a few draws for many parts', async () => {
    const scene = await mount(edges(`src="${gridOf(12)}" line-width="1" color="white"`), FLAT);
    const draws = await countCalls(DRAW_CALLS, () => ((scene.fov = 29), scene.settled()));
    expect(draws).to.be.within(1, 10);
    expectColor((await pictureOf(scene)).at(1.2, 0), WHITE);
  });
});
