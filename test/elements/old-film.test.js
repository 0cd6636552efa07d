import { expect } from '@open-wc/testing';
import { countCalls, difference, draw, DRAW_CALLS, expectColor, frames, mount, pictureOf } from '../helpers.js';
import { expectIdle, LIME, pickAt, WHITE } from './support.js';
import { screenOf, sleep } from '../page/support.js';

const CLEAN = 'sepia="0" vignette="0" grain="0" scratches="0" dust="0" flicker="0"';
const film = (attributes, content = '') => `<old-film ${attributes} ${CLEAN}>${content}</old-film>`;
const plane = (attributes) => `<effect-mesh shape="plane" ${attributes}></effect-mesh>`;
const BACKDROP = plane('color="gray" scale="9"');
const sepia = (grey) => [grey ** 0.8 * 255, grey * 0.95 * 255, grey ** 1.3 * 0.82 * 255];

describe('<old-film>', () => {
  it('tones what comes before it and what is inside it, and nothing after', async () => {
    const at = (x) => plane(`color="lime" scale="0.5" position="${x} 0 0"`);
    for (const content of [
      at(-0.8) + at(0) + film('sepia="1"') + at(0.8),
      at(-0.8) + film('sepia="1"', at(0)) + at(0.8),
    ]) {
      const picture = await draw(content);
      expectColor(picture.at(-0.8, 0), sepia(0.587));
      expectColor(picture.center, sepia(0.587));
      expectColor(picture.at(0.8, 0), LIME);
      expectColor(picture.at(0, 1), WHITE);
    }
  });

  it('changes nothing with no wear, no opacity or when hidden', async () => {
    const content = '<effect-mesh shape="torus" color="teal" opacity="0.6"></effect-mesh>';
    const plain = await draw(content);
    for (const extra of [film(''), '<old-film opacity="0"></old-film>', '<old-film hidden></old-film>']) {
      expect(difference(await draw(content + extra), plain)).to.equal(0);
    }
  });

  it('darkens the corners, over the page too', async () => {
    const picture = await draw(film('vignette="0.5"'));
    const along = (0.995 - 0.3) / 0.8;
    const cover = 0.5 * along * along * (3 - 2 * along);
    expectColor(picture.center, WHITE);
    expectColor(
      picture.pixel(0, 0),
      [0.13, 0.07, 0.02].map((paint) => 255 * (1 + (paint - 1) * cover)),
    );
  });

  it('has grain, scratches, dust and flicker that depend on the clock alone', async () => {
    for (const wear of ['grain', 'scratches', 'dust', 'flicker']) {
      const scene = await mount(BACKDROP + film(`${wear}="1"`), 'time="1"');
      const first = await pictureOf(scene);
      scene.time = 1.7;
      expect(difference(await pictureOf(scene), first), wear).to.be.above(3);
      scene.time = 1;
      expect(difference(await pictureOf(scene), first, 0), wear).to.equal(0);
      scene.parentNode.remove();
    }
  });

  it('needs frames only while it moves, and lets the pointer through', async () => {
    const scene = await mount(BACKDROP + film('grain="1" sepia="1"'));
    expect(await countCalls(DRAW_CALLS, () => frames(3))).to.be.above(0);
    expect((await pickAt(scene, 100, 100)).element).to.equal(scene.firstChild);
    scene.lastChild.grain = 0;
    await expectIdle(scene);
  });

  it('reads its own scene among several', async () => {
    const scenes = [
      await mount(plane('color="black" scale="9"') + film('sepia="1"')),
      await mount(BACKDROP + film('sepia="1"')),
    ];
    for (const scene of scenes) scene.fov = 31;
    await scenes[1].settled();
    const { data } = scenes[1].shadowRoot.querySelector('canvas').getContext('2d').getImageData(100, 100, 1, 1);
    expectColor([...data], sepia(128 / 255));
  });

  const SEPIA_BOX =
    '<effect-mesh shape="box" color="red"></effect-mesh><old-film grain="0" scratches="0" dust="0" flicker="0"></old-film>';

  it('stays on screen when a pick follows its frame', async () => {
    const scene = await mount(SEPIA_BOX);
    for (let round = 0; round < 8; round++) {
      scene.firstChild.color = `rgb(${200 + round} 0 0)`;
      await scene.settled();
      await sleep(0);
      await scene.pick(100, 100);
      expect((await screenOf(scene)).center[2]).to.be.below(150);
    }
  });

  it('reads its own picture on a page of several scenes', async () => {
    const scenes = [await mount(SEPIA_BOX), await mount(SEPIA_BOX)];
    scenes[0].firstChild.color = 'lime';
    scenes[1].firstChild.color = 'blue';
    await scenes[1].settled();
    for (const scene of scenes) expectColor((await screenOf(scene)).center, (await pictureOf(scene)).center);
  });
});
