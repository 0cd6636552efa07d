import { expect, oneEvent } from '@open-wc/testing';
import { expectIdle } from '../elements/support.js';
import { draw, frames, messages, mount, pictureOf, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';
import { withSteadyFrames } from '../tools/frame-time.js';

/** A small black square. `Slide` takes it from x = −1 to 1 in two seconds; `Far` holds it at x = 1; `Big` trebles it. */
const SLIDER = dataUrl(
  glb((file) => {
    const node = file.square({ node: { scale: [0.1, 0.1, 0.1] } });
    file.animate(node, 'translation', [0, 2], file.accessor([-1, 0, 0, 1, 0, 0], 'VEC3'));
    file.animate(node, 'translation', [0], file.accessor([1, 0, 0], 'VEC3'));
    file.animate(node, 'scale', [0], file.accessor([0.3, 0.3, 0.3], 'VEC3'));
    ['Slide', 'Far', 'Big'].forEach((name, at) => (file.json.animations[at].name = name));
  }),
);

const slider = (attributes) => `<effect-mesh src="${SLIDER}" color="black" ${attributes}></effect-mesh>`;

function placeIn(picture) {
  const { left, right } = picture.find();
  return ((left + right) / 2 - 100) / UNIT;
}

describe('animation', () => {
  for (const [attributes, time, x] of [
    ['', 0.5, 0],
    ['animation', 0.5, -0.5],
    ['animation="Far"', 0.5, 1],
    ['animation="Slide"', 5.5, 0.5],
    ['animation animation-speed="3"', 0.5, 0.5],
    ['animation animation-speed="-1"', 0.5, 0.5],
    ['animation animation-repeat="1"', 5.5, 1],
    ['animation animation-repeat="2"', 2.5, -0.5],
    ['animation="*"', 0.5, 1],
  ]) {
    it(`puts it at ${x} for [${attributes}] at ${time} s`, async () => {
      expect(placeIn(await draw(slider(attributes), `time="${time}"`))).to.be.closeTo(x, 0.02);
    });
  }

  it('runs with the clock, and stops where it is when paused', async () => {
    const scene = await mount(slider('animation animation-speed="0.2"'));
    const start = placeIn(await pictureOf(scene));
    await withSteadyFrames(() => frames(30));
    scene.paused = true;
    const stopped = placeIn(await pictureOf(scene));
    await frames(10);
    expect(stopped).to.be.above(start);
    expect(placeIn(await pictureOf(scene))).to.equal(stopped);
  });

  it('cross-fades to another clip, on real time', async () => {
    const scene = await mount(slider('animation="Slide"'), 'time="0"');
    // The first pick waits for its script.
    await scene.pick(0, 0);
    await withSteadyFrames(async () => {
      scene.firstChild.animation = 'Far';
      // The pick is made right after the fade's first frame.
      expect(await scene.pick(100 - UNIT, 100)).not.to.equal(null);
    });
    expect(placeIn(await pictureOf(scene))).to.be.closeTo(1, 0.02);
  });

  it('plays a list of clips together', async () => {
    const picture = await draw(slider('animation="Slide, Big"'), 'time="0.5"');
    const alone = (await draw(slider('animation="Slide"'), 'time="0.5"')).find();
    const { left, right } = picture.find();
    expect(placeIn(picture)).to.be.closeTo(-0.5, 0.03);
    expect((right - left) / (alone.right - alone.left)).to.be.closeTo(3, 0.5);
  });

  it('tells when its last round ends, rests, and plays again when the clip is set again', async () => {
    const scene = await mount(slider(''));
    const mesh = scene.firstChild;
    Object.assign(mesh, { animationRepeat: 1, animationSpeed: 20 });
    for (let round = 0; round < 2; round++) {
      mesh.animation = null;
      mesh.animation = 'Slide';
      const { target } = await oneEvent(scene, 'effect-finish');
      expect(target).to.equal(mesh);
      await expectIdle(scene);
      expect(placeIn(await pictureOf(scene))).to.be.closeTo(1, 0.02);
    }
  });

  it('keeps its draw list while its speed is animated', async () => {
    const animate = '<effect-animate attribute="animation-speed" from="0" to="2"></effect-animate>';
    const scene = await mount(slider('animation').replace('><', `>${animate}<`));
    const { list } = scene.scene;
    const before = scene.firstChild.shown.animationSpeed;
    await frames(5);
    expect(scene.firstChild.shown.animationSpeed).not.to.equal(before);
    expect(scene.scene.list === list).to.equal(true);
  });

  it('frames the whole clip, and holds still', async () => {
    const at = async (time) => (await draw(slider('animation'), `time="${time}"`, 'shading="unlit"')).find();
    const [first, last] = [await at(0), await at(1.999)];
    expect(first.left).to.be.within(1, 40);
    expect(last.right).to.be.within(160, 199);
  });

  it('lists its clips, and offers the nearest for one that is missing', async () => {
    const scene = await mount(slider('animation="slid"'));
    expect(scene.firstChild.animationNames).to.deep.equal(['Slide', 'Far', 'Big']);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.contain('no "slid". Nearest: "Slide"');
  });
});
