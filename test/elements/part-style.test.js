import { expect } from '@open-wc/testing';
import { expectColor, hoverAt, messages, mount, pictureOf, quadrants, UNIT } from '../helpers.js';
import { record } from '../page/support.js';
import { squares } from './parts-support.js';
import { BLUE, expectIdle, LIME, pickAt, RED, WHITE } from './support.js';

const ROW = squares(['Twin', -0.6, 0, 0.2], ['Middle', 0, 0, 0.2], ['Twin', 0.6, 0, 0.2]);
const style = (attributes) => `<part-style ${attributes}></part-style>`;
const row = (content, attributes = '') =>
  `<effect-mesh src="${ROW}" color="lime" ${attributes}>${content}</effect-mesh>`;

async function expectRow(scene, colors, y = 0) {
  const picture = await pictureOf(scene);
  colors.forEach((color, at) => expectColor(picture.at((at - 1) * 0.6, y), color));
}

describe('<part-style>', () => {
  it("replaces a part's colour; the later wins at any level, and hidden switches it off", async () => {
    const scene = await mount(style('parts="Twin" color="red"') + row(style('parts="Twin[2]" color="blue"')));
    await expectRow(scene, [RED, LIME, BLUE]);
    const [outer, inner] = scene.querySelectorAll('part-style');
    inner.hidden = true;
    await expectRow(scene, [RED, LIME, RED]);
    outer.removeAttribute('parts');
    await expectRow(scene, [RED, RED, RED]);
    outer.color = null;
    await expectRow(scene, [LIME, LIME, LIME]);
    expect(messages).to.eql([]);
    await expectIdle(scene);
  });

  it('puts a picture on a part, which its own colour tints and a later one covers', async () => {
    const scene = await mount(
      `<effect-mesh shape="plane">${style(`texture="${quadrants()}"`) + style('')}</effect-mesh>`,
    );
    const [first, second] = scene.querySelectorAll('part-style');
    const corner = async () => (await pictureOf(scene)).at(0.25, -0.25);
    expectColor(await corner(), [255, 255, 0]);
    first.color = 'cyan';
    expectColor(await corner(), LIME);
    second.color = 'blue';
    expectColor(await corner(), BLUE);
  });

  it("moves and turns parts in its parent's axes, where they are then picked and measured", async () => {
    const content =
      style('parts="Middle" move="0 9 0"') +
      style('parts="Middle" move="0 0.6 0"') +
      style('parts="Twin[1]" color="red"');
    const scene = await mount(row(`${content}<effect-dimension axis="y"></effect-dimension>`, 'rotation="0 0 180"'));
    await expectRow(scene, [LIME, WHITE, RED]);
    await expectRow(scene, [WHITE, LIME, WHITE], -0.6);
    expect(scene.querySelector('effect-dimension').length).to.be.closeTo(1, 1e-5);
    const { selector, anchorPoint } = await pickAt(scene, 100 + 0.1 * UNIT, 100 + 0.6 * UNIT);
    expect(selector).to.equal('Middle');
    anchorPoint.forEach((value, axis) => expect(value).to.be.closeTo([-0.5, 0, 0][axis], 0.05));
    scene.firstChild.insertAdjacentHTML('beforeend', style('parts="Twin" turn="0 0 90" move="0.6 0 0"'));
    await expectRow(scene, [RED, WHITE, WHITE], 0.6);
  });

  it('makes ghosts that show as one layer and let the pointer through', async () => {
    const planes = [0.2, 0.1].map((z) => `<effect-mesh shape="plane" color="blue" position="0 0 ${z}"></effect-mesh>`);
    const scene = await mount(`${row('')}<effect-mesh>${planes.join('') + style('opacity="0.2"')}</effect-mesh>`);
    expectColor((await pictureOf(scene)).center, [0, 204, 51]);
    expect((await pickAt(scene, 100, 100)).part).to.equal('Middle');
    const { x, y } = scene.getBoundingClientRect();
    expect((await scene.pick(x + 100, y + 100, { ghosts: true })).position[2]).to.be.closeTo(0.2, 0.001);
    scene.querySelector('part-style').opacity = 0;
    expectColor((await pictureOf(scene)).center, LIME);
  });

  it('leaves the name in events alone, and those tell twins apart', async () => {
    const twins = squares(['Twin', -0.2, 0, 0.2], ['Twin', 0.2, 0, 0.2]);
    const scene = await mount(`<effect-mesh src="${twins}">${style('color="red"')}</effect-mesh>`);
    const events = record(scene, 'effect-enter');
    for (const x of [85, 115, 300]) await hoverAt(scene, x, 100);
    expect(events.map(({ part, selector }) => `${part} ${selector}`)).to.eql(['Twin Twin[1]', 'Twin Twin[2]']);
  });
});
