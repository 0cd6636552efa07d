import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { dataUrl, glb } from '../load/files.js';
import { draw, frames, messages, mount, UNIT } from '../helpers.js';
import { expectIdle, is, LEFT_WALL, RED, ROBOT } from './support.js';

const hotspot = (attributes) => `<effect-hotspot ${attributes}><button>Here</button></effect-hotspot>`;
const MODEL = dataUrl(
  glb((file) => {
    file.square({ node: { name: 'Left', translation: [-0.4, 0, 0], scale: [0.1, 0.1, 0.1] } });
    file.square({ node: { name: 'Gear 2, right', translation: [0.4, 0, 0], scale: [0.1, 0.1, 0.1] } });
    file.json.scenes[0].nodes.push(file.add('nodes', { name: 'Empty', translation: [0, 0.7, 0] }));
    file.animate(0, 'translation', [0, 2], file.accessor([-0.4, 0, 0, -0.4, 1, 0], 'VEC3'));
  }),
);

/** The middle of its button, in the scene's CSS pixels. */
function middleOf(scene) {
  const [outer, inner] = [scene, scene.querySelector('button')].map((element) => element.getBoundingClientRect());
  return [inner.left + inner.width / 2 - outer.left, inner.top + inner.height / 2 - outer.top];
}

function expectAt(scene, x, y) {
  expect(middleOf(scene)[0]).to.be.closeTo(100 + x * UNIT, 1);
  expect(middleOf(scene)[1]).to.be.closeTo(100 - y * UNIT, 1);
}

const styleOf = (scene) => getComputedStyle(scene.querySelector('effect-hotspot'));

describe('<effect-hotspot>', () => {
  it("is centred on a position in its parent's axes, and follows any change", async () => {
    const scene = await mount(
      `<effect-mesh rotation="0 0 90" scale="2"><p>${hotspot('position="0.3 0 0"')}</p></effect-mesh>`,
    );
    expectAt(scene, 0, 0.6);
    scene.firstChild.position = [0.5, 0, 0];
    await scene.settled();
    expectAt(scene, 0.5, 0.6);
    scene.append(scene.querySelector('effect-hotspot'));
    await scene.settled();
    expectAt(scene, 0.3, 0);
  });

  it('follows its anchor through animation and explosion', async () => {
    const scene = await mount(
      `<explode-view src="${MODEL}" animation amount="1">${hotspot('anchor="Left"')}</explode-view>`,
      'time="1"',
    );
    expectAt(scene, -0.8, 0.5);
    for (const [anchor, x, y] of [
      ['Gear 2, right', 0.8, 0],
      ['Empty', 0, 0.7],
    ]) {
      scene.querySelector('effect-hotspot').anchor = anchor;
      await scene.settled();
      expectAt(scene, x, y);
    }
    expect(messages).to.deep.equal([]);
  });

  it('follows a part of a skinned model', async () => {
    const paint = 'up-color="red" down-color="red" parts="Right mitten"';
    const robot = `<height-gradient ${ROBOT} ${paint} animation="Wave">${hotspot('anchor="Right mitten"')}</height-gradient>`;
    const { left, right, top, bottom } = (await draw(robot, 'time="1.3"')).find(is(RED));
    const [x, y] = middleOf(await mount(robot, 'time="1.3"'));
    expect(x).to.be.closeTo((left + right) / 2, 4);
    expect(y).to.be.closeTo((top + bottom) / 2, 4);
  });

  it('is dimmed behind a surface, but not on one or inside its anchor', async () => {
    const scene = await mount(
      `${LEFT_WALL}<effect-mesh shape="sphere">${hotspot('position="0.3 0 0.4"')}</effect-mesh>`,
    );
    const spot = scene.querySelector('effect-hotspot');
    for (const [position, hidden] of [
      ['0.3 0 0.4', false],
      ['-0.3 0 0.4', true],
      ['0.8 0 -1', false],
      ['0.3 0 -0.4', true],
    ]) {
      spot.setAttribute('position', position);
      await scene.settled();
      expect(spot.hasAttribute('occluded'), position).to.equal(hidden);
      expect(+styleOf(scene).opacity).to.equal(hidden ? 0.3 : 1);
    }
    const robot = await mount(
      `<effect-mesh ${ROBOT}>${hotspot('anchor="Head"') + hotspot('anchor="Battery"')}</effect-mesh>`,
    );
    expect([...robot.querySelectorAll('[occluded]')].map(({ anchor }) => anchor)).to.deep.equal(['Battery']);
  });

  it('is not shown behind the camera, or on a part that is not there', async () => {
    expect(styleOf(await mount(hotspot('position="0 0 9"'))).visibility).to.equal('hidden');
    const scene = await mount(`<effect-mesh src="${MODEL}">${hotspot('anchor="Lift"')}</effect-mesh>`);
    expect(styleOf(scene).visibility).to.equal('hidden');
    expect(messages.join()).to.match(/anchor: the model has no "Lift". Nearest: "Left"/);
  });

  it('takes clicks and focus', async () => {
    const scene = await mount(`<effect-mesh shape="plane">${hotspot('')}</effect-mesh>`, 'alt="A square"');
    const button = scene.querySelector('button');
    let clicks = 0;
    button.onclick = () => clicks++;
    const { left, top } = scene.getBoundingClientRect();
    await sendMouse({ type: 'click', position: [Math.round(left + 100), Math.round(top + 100)] });
    expect(clicks).to.equal(1);
    button.focus();
    expect(document.activeElement).to.equal(button);
    await expect(scene).to.be.accessible();
    await sendMouse({ type: 'move', position: [400, 400] });
  });

  it('touches the DOM only when it moves, and costs nothing at rest', async () => {
    const scene = await mount(`<lava-scroll shape="plane">${hotspot('')}</lava-scroll>`);
    let writes = 0;
    new MutationObserver(() => writes++).observe(scene, { attributes: true, subtree: true });
    await frames(10);
    expect(writes).to.equal(0);
    scene.paused = true;
    await expectIdle(scene);
  });
});
