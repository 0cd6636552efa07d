import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { countCalls, DRAW_CALLS, messages, mount, UNIT } from '../helpers.js';
import { boxIn, isShown, middleOf, partOf, squares } from './parts-support.js';
import { expectIdle, pickAt, shader } from './support.js';

const PAIR = squares(['Left', -0.5, 0, 0.2], ['Right', 0.5, 0, 0.2]);
const label = (attributes) => `<effect-hotspot ${attributes}>Here</effect-hotspot>`;
const pair = (content, attributes = '') => `<effect-mesh src="${PAIR}" ${attributes}>${content}</effect-mesh>`;

async function expectAt(scene, x, y) {
  await scene.settled();
  const spot = scene.querySelector('effect-hotspot');
  expect(isShown(spot)).to.equal(true);
  expect(middleOf(boxIn(scene, spot))[0]).to.be.closeTo(100 + x * UNIT, 1.2);
  expect(middleOf(boxIn(scene, spot))[1]).to.be.closeTo(100 - y * UNIT, 1.2);
}

describe("a label's point", () => {
  it('is pinned where pick() says, goes along with its part, and goes when that does', async () => {
    const scene = await mount(pair(`<part-style parts="Right"></part-style>${label('')}`));
    const { selector: anchor, anchorPoint } = await pickAt(scene, 100 + 0.65 * UNIT, 100);
    const spot = Object.assign(scene.querySelector('effect-hotspot'), { anchor, anchorPoint });
    await expectAt(scene, 0.65, 0);
    const style = Object.assign(scene.querySelector('part-style'), { turn: [0, 0, 90], move: [0, 0.3, 0] });
    await expectAt(scene, 0.5, 0.45);
    style.opacity = 0;
    await scene.settled();
    expect(isShown(spot)).to.equal(false);
    style.remove();
    scene.firstChild.hideParts = 'Left';
    await expectAt(scene, 0.65, 0);
    scene.firstChild.hideParts = 'Right';
    await scene.settled();
    expect([isShown(spot), messages]).to.eql([false, []]);
  });

  it('follows a vertex hook, along the normal too where it is on the surface', async () => {
    const glsl =
      'uniform float lift; void vertex(inout Surface s) { s.position += s.normal * 0.3 + vec3(0, lift, 0); }';
    const scene = await mount(shader(glsl, 'shape="box" lift="0.4"', label('anchor="*"')));
    await expectAt(scene, 0, 0.4);
    scene.firstChild.setAttribute('lift', '-0.2');
    scene.querySelector('effect-hotspot').anchorPoint = [0.5, 0.1, 0];
    await expectAt(scene, 0.8, -0.1);
    expect(messages).to.eql([]);
    await expectIdle(scene);
  });

  it('goes when it is cut away', async () => {
    const labels = label('anchor="Left"') + label('anchor="Right"') + label('position="0.9 0 0"');
    const scene = await mount(`<section-cut normal="1 0 0" offset="0">${pair(labels)}</section-cut>`);
    const shown = () => [...scene.querySelectorAll('effect-hotspot')].map(isShown);
    expect(shown()).to.eql([true, false, false]);
    scene.firstChild.offset = 0.5;
    await scene.settled();
    expect(shown()).to.eql([true, true, false]);
  });

  it('stays on a cut face as a wedge opens and closes, while one on the surface goes', async () => {
    // The faces of a wedge of 90° run at 45° to each side of z.
    const inner = label(`anchor-point="${0.4 * Math.SQRT1_2} 0.1 ${0.4 * Math.SQRT1_2}"`);
    const outer = label('anchor-point="0.5 0 0.4"');
    const cut = `<section-cut shape="box" wedge="90" offset="0">${inner}${outer}</section-cut>`;
    const scene = await mount(cut, 'projection="orthographic"');
    for (const wedge of [90, 95, 150, 60]) {
      scene.firstChild.wedge = wedge;
      await expectAt(scene, 0.4 * Math.sin((wedge * Math.PI) / 360), 0.1);
      const [first, second] = scene.querySelectorAll('effect-hotspot');
      expect([first.hasAttribute('occluded'), isShown(second)], `${wedge}`).to.eql([false, wedge < 100]);
    }
  });

  it('slides with a plane until that leaves its part', async () => {
    const cut = `<section-cut shape="sphere" normal="x" offset="0">${label('position="0 0.4 0"')}</section-cut>`;
    const scene = await mount(cut);
    for (const offset of [-0.2, 0.2]) {
      scene.firstChild.offset = offset;
      await expectAt(scene, offset, 0.4);
    }
    scene.firstChild.offset = -0.4;
    await scene.settled();
    expect(isShown(scene.querySelector('effect-hotspot'))).to.equal(false);
  });

  it('is hidden by its own part when it is on the back, however thin that is', async () => {
    const scene = await mount(`<effect-mesh shape="box">${label('')}</effect-mesh>`);
    const spot = scene.querySelector('effect-hotspot');
    for (const [thickness, z] of [1, 0.01].flatMap((each) => [0.5, -0.5].map((z) => [each, z]))) {
      scene.firstChild.scale = [1, 1, thickness];
      spot.anchorPoint = [0.1, 0.1, z];
      await scene.settled();
      expect(spot.hasAttribute('occluded'), `${thickness} ${z}`).to.equal(z < 0);
    }
  });

  it('stays on its part on paper of another shape', async () => {
    const scene = await mount(pair(label('anchor="Right" position="0 0.8 0" leader')));
    // The scene learns of its size on paper only in a frame, and there is none.
    await emulateMedia({ media: 'print' });
    try {
      await scene.settled();
      dispatchEvent(new Event('beforeprint'));
      scene.style.width = '100px';
      const [x, y] = middleOf(boxIn(scene, partOf(scene.querySelector('effect-hotspot'), 'tip')));
      expect(x).to.be.closeTo(50 + 0.25 * UNIT, 1);
      expect(y).to.be.closeTo(100 - 0.4 * UNIT, 1);
    } finally {
      dispatchEvent(new Event('afterprint'));
      await emulateMedia({ media: null });
    }
  });

  it('is not dimmed by a faint mesh or a ghost, and fifty take no more draws than one', async () => {
    const wall = '<effect-mesh shape="plane" scale="3" position="0 0 1"><part-style></part-style></effect-mesh>';
    const scene = await mount(pair(label('anchor="Left"')) + wall);
    const [spot, style] = ['effect-hotspot', 'part-style'].map((tag) => scene.querySelector(tag));
    for (const [element, opacity, occluded] of [
      [scene.lastChild, 0.1, false],
      [scene.lastChild, 0.8, true],
      [style, 0.3, false],
    ]) {
      element.opacity = opacity;
      await scene.settled();
      expect(spot.hasAttribute('occluded'), `${opacity}`).to.equal(occluded);
    }
    const draws = () => countCalls(DRAW_CALLS, () => ((scene.firstChild.position = [0, 0, 0]), scene.settled()));
    const few = await draws();
    scene.firstChild.innerHTML = label('anchor="Left"').repeat(25) + label('anchor="Right"').repeat(25);
    await scene.settled();
    expect(await draws()).to.be.at.most(few * 2);
  });
});
