import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { draw, expectColor, hoverAt, messages, mount, pictureOf, quadrants, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';

const BLACK = [0, 0, 0];
const RED = [255, 0, 0];
const WHITE = [255, 255, 255];
const RIM = 'rim-color="red" rim-power="0"';

/** Four black squares in a row at x = −0.9, −0.3, 0.3 and 0.9. The last two are inside the node `Group`. */
const ROW = dataUrl(
  glb((file) => {
    ['Gear 2.5 (left)', 'a, b', 'Twin', 'Twin'].forEach((name, at) => {
      const material = { name: at ? 'Steel' : '<b>x</b>', pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } };
      file.square({ material, node: { name, translation: [at * 0.6 - 0.9, 0, 0], scale: [0.25, 0.25, 0.25] } });
    });
    file.json.meshes[1].name = '歯車';
    file.json.scenes[0].nodes = [0, 1, file.add('nodes', { name: 'Group', children: [2, 3] })];
  }),
);

const PLACES = [-0.9, -0.3, 0.3, 0.9];
/** Which of the four squares have this colour, as `0110`. */
const showing = (picture, color) =>
  PLACES.map((x) => +picture.at(x, 0).every((value, at) => Math.abs(value - color[at]) < 3)).join('');

afterEach(() => sendMouse({ type: 'move', position: [700, 500] }));

describe('named parts', () => {
  for (const [parts, expected] of [
    ['Gear 2.5 (left)', '1000'],
    ['a\\, b', '0100'],
    ['Twin', '0011'],
    ['Group', '0011'],
    ['歯車 , &lt;b>x&lt;/b>', '1100'],
    ['St*l', '0111'],
    ['*', '1111'],
  ]) {
    it(`picks by "${parts}"`, async () => {
      expect(showing(await draw(`<rim-hover src="${ROW}" parts="${parts}" active ${RIM}>`), RED)).to.equal(expected);
      expect(messages).to.deep.equal([]);
    });
  }

  it('lists the names, and offers the nearest for one that is missing', async () => {
    const scene = await mount(`<rim-hover src="${ROW}" parts="twins" active ${RIM}>`);
    expect(scene.firstChild.partNames).to.have.members([
      'Gear 2.5 (left)',
      'a, b',
      '歯車',
      'Twin',
      'Group',
      'Steel',
      '<b>x</b>',
    ]);
    expect(showing(await pictureOf(scene), BLACK)).to.equal('1111');
    expect(messages).to.have.length(1);
    expect(messages[0]).to.contain('no "twins". Nearest: "Twin"');
  });

  it('hides parts, from the pointer too', async () => {
    const scene = await mount(`<effect-mesh src="${ROW}" hide-parts="Group">`);
    expect(showing(await pictureOf(scene), WHITE)).to.equal('0011');
    expect(await scene.pick(100 + 0.3 * UNIT, 100)).to.equal(null);
    scene.firstChild.hideParts = ['a, b'];
    expect(showing(await pictureOf(scene), WHITE)).to.equal('0100');
    expect((await scene.pick(100 + 0.3 * UNIT, 100)).part).to.equal('Twin');
  });

  it('hides parts of the models inside an element too', async () => {
    const picture = await draw(`<rim-hover hide-parts="Group"><effect-mesh src="${ROW}" hide-parts="Gear*">`);
    expect(showing(picture, WHITE)).to.equal('1011');
    expect(messages).to.deep.equal([]);
  });

  it('lights only the part under the pointer with each-part, and names it', async () => {
    const scene = await mount(`<rim-hover src="${ROW}" each-part ${RIM}>`);
    const entered = [];
    scene.addEventListener('effect-enter', ({ part }) => entered.push(part));
    await hoverAt(scene, 100 + 0.3 * UNIT, 100);
    expect(showing(await pictureOf(scene), RED)).to.equal('0010');
    await hoverAt(scene, 100 - 0.3 * UNIT, 100);
    expect(showing(await pictureOf(scene), RED)).to.equal('0100');
    scene.firstChild.parts = 'Group';
    await hoverAt(scene, 100 + 0.3 * UNIT, 100);
    expect(showing(await pictureOf(scene), RED)).to.equal('0011');
    expect(entered).to.deep.equal(['Twin', 'a, b', 'Group']);
  });

  it('narrows a fade, a gradient and a flow', async () => {
    const on = (effect) => draw(`<${effect} parts="Group"><effect-mesh src="${ROW}">`, 'time="0"');
    expect(showing(await on('depth-fade-mesh fade-start="0" fade-end="1"'), WHITE)).to.equal('0011');
    // Its box is that of the covered parts alone.
    const gradient = await on('height-gradient axis="x" radius="0"');
    expect([showing(gradient, BLACK), showing(gradient, RED)]).to.deep.equal(['1100', '0001']);
    const flow = await draw(`<lava-scroll src="${ROW}" parts="Group" texture="${quadrants()}">`, 'time="0"');
    expectColor(flow.at(0.2, 0.1), RED);
    expectColor(flow.at(-0.4, 0.1), BLACK);
  });

  it("keeps a flow's tiling and normal map off the parts that it does not cover", async () => {
    const dressed = `texture-repeat="3" texture-offset="0.5 0" normal-map="${quadrants()}"`;
    const on = (attributes) =>
      draw(
        `<lava-scroll texture="${quadrants()}"><lava-scroll src="${ROW}" parts="Group" ${attributes}>`,
        'time="0" shading="lambert"',
      );
    const [plain, tiled] = [await on(''), await on(dressed)];
    expectColor(tiled.at(-0.4, 0.1), plain.at(-0.4, 0.1), 0);
    expect(tiled.at(0.2, 0.1)).not.to.deep.equal(plain.at(0.2, 0.1));
  });

  it('x-rays a part through the rest of its model', async () => {
    const src = dataUrl(
      glb((file) => {
        file.square({ node: { name: 'Piston 1', scale: [0.2, 0.2, 0.2] } });
        file.square({ node: { name: 'Housing', translation: [0, 0, 0.5] } });
      }),
    );
    const scene = await mount(`<xray-view src="${src}" parts="Piston*" occlusion-color="red" color="black">`);
    const picture = await pictureOf(scene);
    expectColor(picture.center, RED);
    expectColor(picture.at(0.5, 0), BLACK);
    expect((await scene.pick(100, 100)).part).to.equal('Piston 1');
    expect(messages).to.deep.equal([]);
  });

  it('projects UVs onto a mesh that has none', async () => {
    const src = dataUrl(glb((file) => file.square({ attributes: { TEXCOORD_0: undefined } })));
    const picture = await draw(`<lava-scroll src="${src}" texture="${quadrants()}">`, 'time="0"');
    expectColor(picture.at(-0.5, 0.5), RED);
    expectColor(picture.at(0.5, -0.5), [255, 255, 0]);
  });
});
