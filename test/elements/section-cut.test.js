import { expect } from '@open-wc/testing';
import { difference, draw, expectColor, messages, mount, pictureOf, UNIT } from '../helpers.js';
import { flipped, halved, modelOf, octahedron } from './solids.js';
import { BLUE, expectIdle, is, LEFT_WALL, LIME, pickAt, RED, ROBOT, WHITE } from './support.js';

const cut = (attributes, content = '') =>
  `<section-cut ${attributes} normal="0 0 1" offset="0" cap-color="red" color="lime">${content}</section-cut>`;
const mesh = (attributes) => `<effect-mesh ${attributes} color="lime"></effect-mesh>`;

describe('<section-cut>', () => {
  it("removes the normal's side, in the element's axes", async () => {
    let picture = await draw(cut('shape="plane" normal="2 0 0" offset="0.2"'));
    expect(picture.find().right).to.be.closeTo(100 + 0.2 * UNIT, 1);
    picture = await draw(cut('shape="plane" normal="1 0 0" offset="0.1" rotation="0 0 90" scale="2"'));
    expect(picture.find().top).to.be.closeTo(100 - 0.2 * UNIT, 1);
  });

  it('cuts through the middle by default, and keeps a face that lies in the plane', async () => {
    const picture = await draw(`<section-cut normal="1 0 0">${mesh('shape="plane" position="0.6 0 0"')}</section-cut>`);
    expect(picture.find().right).to.be.closeTo(100 + 0.6 * UNIT, 1);
    const whole = await draw(mesh('shape="box" rotation="10 20 0"'));
    expect(difference(whole, await draw(cut('shape="box" rotation="10 20 0" offset="0.5"')))).to.be.below(5);
  });

  it('caps exactly the section, flat under any light', async () => {
    const picture = await draw(cut('shape="sphere" scale="2" offset="0.3"'), 'shading="pbr" projection="orthographic"');
    const area = Math.PI * (0.8 * UNIT) ** 2;
    expect(picture.find(is(RED)).count).to.be.closeTo(area, area * 0.03);
  });

  it('caps every closed shape, mirrored too, and no open one', async () => {
    for (const shape of ['box', 'sphere', 'cylinder', 'cone', 'capsule']) {
      expectColor((await draw(cut('', mesh(`shape="${shape}" scale="-1 1 1"`)))).center, RED);
    }
    const ring = await draw(cut('shape="torus"'));
    expectColor(ring.center, WHITE);
    expectColor(ring.at(0.35, 0), RED);
    for (const open of ['shape="terrain" rotation="20 0 0"', 'shape="plane" rotation="0 50 0"']) {
      expect((await draw(cut('', mesh(open)))).find((r, g) => r > g + 20).count).to.equal(0);
    }
  });

  it('finds a mesh closed across seams, T-junctions and primitives, but not with a face missing', async () => {
    const faces = octahedron(1e-7);
    const centerOf = async (...primitives) => (await draw(cut(`src="${modelOf(...primitives)}"`))).at(0.2, 0.2);
    expectColor(await centerOf(faces), RED);
    expectColor(await centerOf(faces.slice(0, 3), faces.slice(3)), RED);
    expect(await centerOf(faces.slice(1))).not.to.deep.equal(RED);
    expectColor(await centerOf([...halved(faces[0]), ...faces.slice(1)]), RED);
    const inner = faces.map((face) => flipped(face).map((value) => value * 0.6));
    const hollow = await draw(cut(`src="${modelOf([...faces, ...inner])}"`));
    expectColor(hollow.at(0.8, 0), RED);
    expectColor(hollow.at(0.1, 0.1), LIME);
  });

  it('shows the inside of a mesh that is not closed', async () => {
    expectColor((await draw(cut(`src="${modelOf(octahedron().slice(1))}"`))).at(0.2, 0.2), LIME);
  });

  it('caps overlapping and nested solids as one, and picks each where it is seen', async () => {
    const solids = [
      'id="wide" shape="box" scale="2 0.6 1"',
      'shape="sphere" scale="0.4" position="0.7 0 0"',
      'id="tall" shape="cylinder" scale="0.5 2 0.5"',
      'shape="sphere" scale="0.3" position="-0.6 0 -0.3"',
    ];
    const scene = await mount(cut('', solids.map(mesh).join('')));
    const picture = await pictureOf(scene);
    // A face that is seen edge-on may show through in one sample of a pixel.
    for (let along = -0.9; along < 0.95; along += 0.02) {
      expectColor(picture.at(along, 0), RED, 20);
      expectColor(picture.at(0, along), RED, 20);
    }
    const hit = await pickAt(scene, 100 - 0.6 * UNIT, 100);
    expect(hit.element.id).to.equal('wide');
    [-0.6, 0, 0].forEach((value, axis) => expect(hit.position[axis]).to.be.closeTo(value, 0.01));
    expect((await pickAt(scene, 100, 40)).element.id).to.equal('tall');
    await expectIdle(scene);
  });

  it("puts the cap at the plane's depth", async () => {
    const card = (x, z) => `<effect-mesh shape="plane" color="blue" scale="0.2" position="${x} 0 ${z}"></effect-mesh>`;
    const cards = card(-0.25, -0.1) + card(0.25, 0.1);
    for (const content of [cards + cut('shape="box"'), cut('shape="box"') + cards]) {
      const picture = await draw(content);
      expectColor(picture.at(-0.25, 0), RED);
      expectColor(picture.at(0.25, 0), BLUE);
    }
  });

  it('shows no cap from behind, and none where the plane misses', async () => {
    for (const plane of ['normal="0.2 0 -1"', 'offset="2"', 'offset="-2"']) {
      expect((await draw(cut(`shape="sphere" ${plane}`))).find((r, g) => r > g + 20).count).to.equal(0);
    }
  });

  it('lets nested cuts trim each other', async () => {
    const picture = await draw(cut('normal="1 0 1"', cut('shape="sphere" scale="2" normal="-1 0 1" cap-color="blue"')));
    for (const x of [0.05, 0.5]) {
      expectColor(picture.at(x, 0), RED);
      expectColor(picture.at(-x, 0), BLUE);
    }
  });

  it('gives a translucent solid a translucent cap', async () => {
    expectColor((await draw(cut('shape="box" opacity="0.5"'))).center, [255, 127, 127]);
  });

  it('caps a skinned model as it is posed, and only its named parts', async () => {
    const capAt = async (time, parts) =>
      draw(
        cut(`${ROBOT} rotation="0 -90 0" normal="1 0 0" offset="0.14" animation="Run" parts="${parts}"`),
        `time="${time}"`,
      );
    const [early, late] = [await capAt(0.15, 'Left leg'), await capAt(0.45, 'Left leg')].map((one) =>
      one.find(is(RED)),
    );
    expect(early.count).to.be.above(100);
    expect(early.top).to.be.above(110);
    expect(Math.abs(early.left - late.left)).to.be.above(8);
  });

  it('has a whole silhouette for an x-ray and an outline, in either nesting', async () => {
    for (const { tag, attributes, x, color } of [
      { tag: 'xray-view', attributes: 'occlusion-color="rgb(0 0 0 / 0.5)"', x: -0.2, color: [0, 0, 127] },
      { tag: 'outline-view', attributes: 'outline-color="black" outline-width="8"', x: 0.55, color: [0, 0, 0] },
    ]) {
      const wrap = (content) => `<${tag} ${attributes}>${content}</${tag}>`;
      const ball = mesh('shape="sphere"');
      for (const content of [wrap(cut('', ball)), cut('', wrap(ball))]) {
        const picture = await draw(LEFT_WALL + content);
        expectColor(picture.at(x, 0), color);
        expectColor(picture.at(0.2, 0), RED);
      }
    }
  });

  it('warns of a normal with no length', async () => {
    expectColor((await draw(cut('shape="box" normal="0 0 0"'))).center, RED);
    expect(messages.join()).to.contain('not all 0');
  });
});
