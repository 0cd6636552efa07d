import { expect } from '@open-wc/testing';
import { countCalls, difference, draw, expectColor, mount, pictureOf, UNIT } from '../helpers.js';
import { BLUE, expectIdle, is, LEFT_WALL, LIME, pickAt, RED, ROBOT, shader, WHITE } from './support.js';

const outlined = (attributes, content = '') =>
  `<outline-view ${attributes} outline-color="red" outline-width="8" color="lime">${content}</outline-view>`;
/** The area of the line in pixels, counting shares of pixels, where it lies between lime and white. */
const lineArea = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 === 1 ? 1 - value / 255 : 0), 0);

describe('<outline-view>', () => {
  it('lies outside a flat shape, with round corners and smooth edges, at any turn', async () => {
    for (const turn of [0, 4, 45]) {
      const picture = await draw(outlined(`shape="plane" rotation="0 0 ${turn}"`));
      expectColor(picture.center, LIME);
      expect(lineArea(picture)).to.be.closeTo(4 * UNIT * 8 + Math.PI * 64, 4 * UNIT * 0.3);
      if (turn) expect(picture.find((r, g, b) => r === 255 && g > 30 && g < 225 && g === b).count).to.be.above(100);
    }
    const picture = await draw(outlined('shape="plane"'));
    expectColor(picture.pixel(141, 141), RED);
    expectColor(picture.pixel(144, 144), WHITE);
  });

  it('is as wide at any distance, and in an orthographic view', async () => {
    for (const [place, view] of [['0 0 -9'], ['0 0 2'], ['0 0 0', 'projection="orthographic"']]) {
      const picture = await draw(outlined(`shape="box" position="${place}" rotation="20 30 0"`), view);
      expect(picture.find(is(LIME)).left - picture.find(is(RED)).left).to.be.within(7, 9);
    }
  });

  it('leaves a translucent mesh alone, and blends a translucent line once', async () => {
    const picture = await draw(outlined('shape="plane" opacity="0.5"'));
    expectColor(picture.center, [127, 255, 127]);
    expectColor(picture.at(0.55, 0), [255, 127, 127]);
  });

  it('is hidden by what is in front and hides what is behind, in either order', async () => {
    const backdrop = '<effect-mesh shape="plane" color="black" scale="9" position="0 0 -1"></effect-mesh>';
    const [others, line] = [LEFT_WALL + backdrop, outlined('shape="plane"')];
    for (const content of [others + line, line + others]) {
      const picture = await draw(content);
      expectColor(picture.at(-0.55, 0), BLUE);
      expectColor(picture.at(0.55, 0), RED);
      expect(picture.find((r, g, b) => g > 40 && b > 40 && r > 40).count, 'halo').to.equal(0);
    }
  });

  it('gives touching meshes one line', async () => {
    const halves = [-0.4, 0.4].map(
      (x) => `<effect-mesh shape="plane" color="lime" position="${x} 0 ${x}"></effect-mesh>`,
    );
    const picture = await draw(outlined('', halves.join('')));
    for (let x = -0.7; x < 0.8; x += 0.04) expectColor(picture.at(x, 0), LIME);
  });

  it('follows a skinned model, and its named parts', async () => {
    const robot = `${ROBOT} animation="Run" rotation="0 80 0"`;
    const bare = (await draw(`<effect-mesh ${robot} color="lime"></effect-mesh>`, 'time="0.2"')).find();
    const line = (await draw(outlined(robot), 'time="0.2"')).find(is(RED));
    expect(bare.left - line.left).to.be.within(6, 9);
    expect(line.right - bare.right).to.be.within(6, 9);
    expect((await draw(outlined(`${robot} parts="Head"`), 'time="0.2"')).find(is(RED)).bottom).to.be.below(120);
  });

  it('follows vertex hooks and holes', async () => {
    const glsl = `void vertex(inout Surface s) { s.position.x += 0.6; }
      void alpha(inout Surface s) { s.alpha = step(s.position.y, 0.0); }`;
    const picture = await draw(outlined('', shader(glsl, 'shape="plane" color="lime"')));
    expectColor(picture.at(1.15, -0.2), RED);
    expectColor(picture.at(0.6, 0.05), RED);
    expectColor(picture.at(0.6, 0.55), WHITE);
  });

  it('is the same beside another scene', async () => {
    const alone = await draw(outlined('shape="torus"'));
    const scenes = [await mount(outlined('shape="box"')), await mount(outlined('shape="torus"'))];
    for (const scene of scenes) scene.fov = 30.0001;
    await scenes[1].settled();
    const { data } = scenes[1].shadowRoot.querySelector('canvas').getContext('2d').getImageData(0, 0, 200, 200);
    const reds = data.filter((value, at) => at % 4 === 0 && value > 250 && data[at + 3] > 250).length;
    expect(reds).to.be.closeTo(alone.find(is(RED)).count, 20);
  });

  it('changes without compiling, takes no pointer, and rests', async () => {
    const scene = await mount(outlined('shape="plane"'));
    expect(await pickAt(scene, 141, 100)).to.equal(null);
    scene.firstChild.outlineWidth = 0;
    expect(await countCalls(['compileShader'], () => scene.settled())).to.equal(0);
    await expectIdle(scene);
    const none = await pictureOf(scene);
    expect(difference(none, await draw('<effect-mesh shape="plane" color="lime"></effect-mesh>'))).to.equal(0);
  });
});
