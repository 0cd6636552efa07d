import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { addMarkup, difference, expectColor, frames, hoverAt, mount, pictureOf, UNIT } from '../helpers.js';

const RIM = 'color="black" rim-color="red" rim-power="0"';
const RED = [255, 0, 0];
const BLACK = [0, 0, 0];
const WALL = '<effect-mesh id="wall" shape="plane" color="blue" position="0 0 2"></effect-mesh>';

afterEach(() => sendMouse({ type: 'move', position: [700, 500] }));

describe('pick()', () => {
  it('gives the element and the point on its surface, or null', async () => {
    const scene = await mount('<effect-mesh><effect-mesh id="inner" shape="box" scale="2 2 1" position="0 0 -0.5">');
    const { element, part, position } = await scene.pick(100 + UNIT / 2, 100 - UNIT / 4);
    expect([element.id, part]).to.deep.equal(['inner', null]);
    position.forEach((value, axis) => expect(value).to.be.closeTo([0.5, 0.25, 0][axis], 1e-3));
    expect(await scene.pick(3, 3)).to.equal(null);
    expect(await scene.pick(300, 100)).to.equal(null);
  });

  it('is blocked by a wall, and taken by an x-ray silhouette at its nearest surface', async () => {
    const scene = await mount(`${WALL}<rim-hover shape="sphere"></rim-hover>`);
    expect((await scene.pick(100, 100)).element.id).to.equal('wall');
    scene.lastChild.outerHTML = '<xray-view shape="torus" rotation="90 0 0"></xray-view>';
    const { element, position } = await scene.pick(100, 100);
    expect(element.localName).to.equal('xray-view');
    expect(position[2]).to.be.closeTo(0.5, 0.01);
  });

  it('passes through what is invisible, but not through glass', async () => {
    const scene = await mount(`<effect-mesh id="behind" shape="box"></effect-mesh>${WALL}`);
    scene.lastChild.opacity = 0.3;
    expect((await scene.pick(100, 100)).element.id).to.equal('wall');
    scene.lastChild.opacity = 0;
    expect((await scene.pick(100, 100)).element.id).to.equal('behind');
  });

  it('agrees with the picture of a skinned character in mid-stride', async () => {
    const scene = await mount(
      '<effect-mesh src="/docs/public/models/robot.glb" size="2.4" rotation="0 80 0" color="black" animation="Run">',
      'time="0"',
    );
    const start = await pictureOf(scene);
    scene.time = 0.17;
    const picture = await pictureOf(scene);
    expect(difference(start, picture)).to.be.above(500);
    const points = Array.from({ length: 120 }, (_, at) => [60 + (at % 12) * 7, 110 + Math.floor(at / 12) * 8]);
    const hits = await Promise.all(points.map(([x, y]) => scene.pick(x + 0.5, y + 0.5)));
    points.forEach(([x, y], at) => {
      const [red] = picture.pixel(x, y);
      if (red === 0 || red === 255) expect(!!hits[at], `${x} ${y}`).to.equal(red === 0);
    });
    expect(hits.filter(Boolean).length).to.be.within(10, 110);
  });
});

describe('hover', () => {
  it('lights all that the effect covers while the real pointer is over any of it', async () => {
    const box = (x) => `<effect-mesh shape="plane" color="black" scale="0.5" position="${x} 0 0"></effect-mesh>`;
    const scene = await mount(`<rim-hover ${RIM}>${box(-0.5)}${box(0.5)}</rim-hover>`);
    await hoverAt(scene, 100 - UNIT / 2, 100);
    expectColor((await pictureOf(scene)).at(0.5, 0), RED);
    await hoverAt(scene, 100, 100);
    expectColor((await pictureOf(scene)).at(0.5, 0), BLACK);
  });

  it('lights a hovered silhouette', async () => {
    const scene = await mount(`${WALL}<xray-view occlusion-color="lime"><rim-hover shape="sphere" ${RIM}>`);
    await hoverAt(scene, 100, 100);
    expectColor((await pictureOf(scene)).center, [255, 255, 0]);
  });

  it('follows a mesh that moves under a pointer at rest', async () => {
    const scene = await mount(`<rim-hover shape="plane" position="1 0 0" ${RIM}></rim-hover>`);
    await hoverAt(scene, 100, 100);
    scene.firstChild.position = '0 0 0';
    expectColor((await pictureOf(scene)).center, RED);
    scene.firstChild.position = '1 0 0';
    expectColor((await pictureOf(scene)).at(1, 0), BLACK);
  });

  it('fires enter, click and leave on the element, with the point', async () => {
    const scene = await mount('<effect-mesh id="it" shape="plane"></effect-mesh>');
    const heard = [];
    for (const type of ['effect-enter', 'effect-click', 'effect-leave']) {
      scene.addEventListener(type, ({ target, position }) =>
        heard.push([type, target.id, Math.abs(position[2]) < 1e-3]),
      );
    }
    await hoverAt(scene, 100, 100);
    await hoverAt(scene, 105, 100);
    const clicked = new Promise((resolve) => scene.addEventListener('effect-click', resolve));
    await sendMouse({ type: 'click', position: [105, 100] });
    await clicked;
    await hoverAt(scene, 5, 5);
    expect(heard).to.deep.equal(['effect-enter', 'effect-click', 'effect-leave'].map((type) => [type, 'it', true]));
  });

  it('is lit by hover or focus on a linked element, even one that comes later', async () => {
    const scene = await mount(`<rim-hover shape="plane" linked-to="a.b" ${RIM}></rim-hover>`);
    const button = addMarkup(
      '<button id="a.b" style="display: block; width: 100px; height: 40px">Light</button>',
    ).firstChild;
    await hoverAt(scene, 50, 220);
    expectColor((await pictureOf(scene)).center, RED);
    await hoverAt(scene, 300, 220);
    expectColor((await pictureOf(scene)).center, BLACK);
    button.focus();
    await frames();
    expectColor((await pictureOf(scene)).center, RED);
  });
});
