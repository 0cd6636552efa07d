import { expect } from '@open-wc/testing';
import { dataUrl, glb } from '../load/files.js';
import { countCalls, draw, DRAW_CALLS, expectColor, mount, pictureOf, UNIT } from '../helpers.js';
import { drag, press, record, touch } from '../page/support.js';
import { flipped, gridOf, halved, modelOf, octahedron } from './solids.js';
import { BLUE, expectIdle, is, LIME, pickAt, RED, shader, WHITE } from './support.js';

const FLAT = 'projection="orthographic"';
const ball = (color, size) =>
  `<effect-mesh id="${color}" shape="sphere" color="${color}" scale="${size}"></effect-mesh>`;
const cut = (content, attributes = '') => `<section-cut ${attributes} offset="0">${content}</section-cut>`;
const isInk = (r, g, b) => Math.max(r, g, b) < 170;

describe('the caps of a <section-cut>', () => {
  it("take each part's colour, the innermost's first, in one cut or several", async () => {
    const [outer, inner] = [ball('lime', 2), ball('red', 1)];
    for (const content of [cut(inner + outer), cut(inner) + cut(outer), cut(outer) + cut(inner)]) {
      const scene = await mount(content, FLAT);
      const picture = await pictureOf(scene);
      const area = Math.PI * (0.5 * UNIT - 1) ** 2;
      expect(picture.find(is(RED)).count).to.be.closeTo(area, area * 0.03);
      expectColor(picture.at(0.75, 0), LIME);
      // The line between them is 30% of the inner one's colour.
      const row = Array.from({ length: 5 }, (_, at) => picture.pixel(135 + at, 100));
      expect(Math.min(...row.map(([r, g]) => r + g))).to.be.below(200);
      expect((await pickAt(scene, 100, 100)).element.id).to.equal('red');
      expect((await pickAt(scene, 155, 100)).element.id).to.equal('lime');
      scene.remove();
    }
  });

  it('tell apart more nested solids than there are counters', async () => {
    const balls = Array.from({ length: 20 }, (_, at) => ball(at % 2 ? 'red' : 'blue', 2.6 - at * 0.12));
    const picture = await draw(cut(balls.join('')), FLAT);
    for (let at = 0; at < 20; at++) {
      expectColor(picture.pixel(Math.floor(100 + (1.27 - at * 0.06) * UNIT), 100), at % 2 ? RED : BLUE, 40);
    }
  });

  it('take a few draws for many parts, and follow a style', async () => {
    const scene = await mount(`<section-cut src="${gridOf(12)}"></section-cut>`, FLAT);
    const picture = await pictureOf(scene);
    for (let x = 0; x < 12; x++) expectColor(picture.at((2 * x + 1) / 12 - 1, 1 / 12), x % 2 ? BLUE : RED);
    expect(await countCalls(DRAW_CALLS, () => pickAt(scene, 106, 94))).to.be.below(10);
    scene.firstChild.innerHTML = '<part-style parts="*[1]" color="lime" move="-0.2 0 0"></part-style>';
    expectColor((await pictureOf(scene)).at(-11 / 12 - 0.2, -11 / 12), LIME);
  });

  it('fill a solid that has a small hole, mixed winding, or a node for each face', async () => {
    const faces = octahedron();
    const [half, otherHalf] = halved(faces[0]);
    const holed = [half, halved(otherHalf)[0], ...faces.slice(1)];
    const nodes = dataUrl(
      glb((file) => faces.forEach((face) => file.show({ attributes: { POSITION: file.accessor(face, 'VEC3') } }))),
    );
    for (const src of [
      modelOf(holed),
      modelOf(faces.map((face, at) => (at % 3 ? face : flipped(face)))),
      modelOf(faces.map(flipped)),
      nodes,
    ]) {
      const picture = await draw(`<section-cut src="${src}" cap-color="red" color="lime"></section-cut>`, FLAT);
      expect(picture.find(is(RED)).count).to.be.closeTo(2 * UNIT ** 2, 0.06 * UNIT ** 2);
    }
  });

  it('follow a vertex hook', async () => {
    const moved = shader('void vertex(inout Surface s) { s.position.x += 0.4; }', 'shape="sphere"');
    const { left, right } = (await draw(cut(moved, 'cap-color="red"'), FLAT)).find(is(RED));
    expect(left).to.be.closeTo(100 - 0.1 * UNIT, 1.5);
    expect(right).to.be.closeTo(100 + 0.9 * UNIT, 1.5);
  });

  it('are hatched every 6 pixels, at 45°', async () => {
    const picture = await draw('<section-cut shape="box" scale="2" hatch></section-cut>', FLAT);
    const shades = Array.from({ length: 121 }, (_, at) => picture.pixel(40 + at, 100)[0]);
    const stripes = shades.filter((shade, at) => shade < 235 && shades[at - 1] >= 235).length;
    expect(stripes).to.be.closeTo(120 / (6 * Math.SQRT2), 1);
    expect(picture.find(isInk).left).to.be.closeTo(100 - UNIT, 1.5);
  });
});

describe('a wedge', () => {
  it('removes a slice of its angle about its axis, and caps both faces', async () => {
    const scene = await mount(cut(ball('lime', 2), 'normal="x" wedge-axis="z" cap-color="red"'), FLAT);
    for (const angle of [0, 60, 270, 360]) {
      scene.firstChild.wedge = angle;
      const picture = await pictureOf(scene);
      const whole = Math.PI * UNIT ** 2;
      expect(picture.find().count).to.be.closeTo(whole * (1 - angle / 360), whole * 0.03);
      expectColor(picture.at(0.5, 0), angle ? WHITE : LIME);
    }
    Object.assign(scene.firstChild, { wedge: 90, normal: 'z', wedgeAxis: 'y' });
    const { left, right } = (await pictureOf(scene)).find(is(RED));
    expect(right - left).to.be.closeTo(Math.SQRT2 * UNIT, 2.5);
    for (const x of [-0.4, 0.4])
      expect((await pickAt(scene, 100 + x * UNIT, 100)).position[2]).to.be.closeTo(0.4, 0.02);
  });
});

describe('the handle of a cut', () => {
  const gripsOf = (scene) => [...scene.shadowRoot.querySelectorAll('[part=handle]:not([hidden])')];
  const middleOf = (grip) => {
    const { x, y, width, height } = grip.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  const mountBox = (more = '') =>
    mount(
      `<section-cut shape="box" scale="2.4 1 1" normal="x" handle ${more}></section-cut>`,
      `${FLAT} camera-controls`,
    );

  for (const [name, move] of [
    ['mouse', ([x, y]) => drag([x, y], [x + 40, y + 80])],
    ['finger', ([x, y]) => touch([x, y, x + 40, y + 80])],
  ]) {
    it(`follows a ${name}, and leaves the camera and the page alone`, async () => {
      const scene = await mountBox();
      const [changes, heard] = [
        record(scene, 'effect-change'),
        record(scene.parentNode, 'pointerdown', 'click', 'touchmove'),
      ];
      await move(middleOf(gripsOf(scene)[0]));
      await scene.settled();
      expect(scene.firstChild.offset).to.be.closeTo(40 / UNIT / 2.4, 0.01);
      expect(changes.at(-1).value).to.equal(scene.firstChild.getAttribute('offset'));
      expect(middleOf(gripsOf(scene)[0])[0]).to.be.closeTo(140, 1);
      expect(scene.scene.camera.isAway).to.equal(false);
      expect(heard.map(({ type }) => type)).to.deep.equal([]);
      await expectIdle(scene);
    });
  }

  it('is a slider for the keyboard, with a second for a wedge, and goes with its attribute', async () => {
    const scene = await mountBox('wedge="90"');
    const [offset, wedge] = gripsOf(scene);
    offset.focus();
    await press('ArrowRight', 'PageUp');
    expect(scene.firstChild.offset).to.be.closeTo(6 / 50, 1e-6);
    await press('End', 'Tab', 'ArrowLeft');
    await scene.settled();
    expect([scene.firstChild.offset, scene.firstChild.wedge]).to.deep.equal([0.5, 85]);
    expect(['role', 'aria-valuenow'].map((name) => wedge.getAttribute(name))).to.deep.equal(['slider', '85']);
    expect(scene.scene.camera.isAway).to.equal(false);
    scene.firstChild.handle = false;
    await scene.settled();
    expect(gripsOf(scene)).to.deep.equal([]);
  });
});
