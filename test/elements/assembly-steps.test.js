import { expect } from '@open-wc/testing';
import { expectColor, hoverAt, messages, mount, pictureOf, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';
import { record, until } from '../page/support.js';
import { partOf, squares } from './parts-support.js';
import { expectIdle, is, pickAt, RED, WHITE } from './support.js';

const FLAT = 'projection="orthographic"';
const PAIR = squares(['Left', -0.5, 0, 0.2], ['Right', 0.5, 0, 0.2]);
const pair = (content, attributes = '') =>
  `<effect-mesh src="${PAIR}" color="red" ${attributes}>${content}</effect-mesh>`;
const steps = (...all) => all.map((attributes) => `<effect-step ${attributes} duration="0"></effect-step>`).join('');
const isInk = (r, g, b) => r < 90 && g < 90 && b < 90;

/** A model of blocks. Each row is a name, a middle, a size, and perhaps a turn about z in degrees. */
const blocks = (...rows) =>
  dataUrl(
    glb((file) => {
      const corners = Array.from({ length: 8 }, (_, at) => [1, 2, 4].map((bit) => (at & bit ? 0.5 : -0.5)));
      const triangles = [...'021123456576014154263673042246135375'].flatMap((corner) => corners[corner]);
      const mesh = file.add('meshes', { primitives: [{ attributes: { POSITION: file.accessor(triangles, 'VEC3') } }] });
      for (const [name, translation, scale, degrees = 0] of rows) {
        const rotation = [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
        file.json.scenes[0].nodes.push(file.add('nodes', { name, mesh, translation, scale, rotation }));
      }
    }),
  );

/** The left, bottom, right and top of what is red, in the scene's units. */
async function redBox(scene) {
  const { left, bottom, right, top } = (await pictureOf(scene)).find(is(RED));
  return [left - 100, 100 - bottom, right - 100, 100 - top].map((pixels) => pixels / UNIT);
}

const expectNear = (actual, expected) =>
  expected.forEach((value, at) => expect(actual[at], `${actual}`).to.be.closeTo(value, 0.03));

describe("a step's adds and removes", () => {
  it('leave parts out, stand them off and seat them, in whatever order steps are visited', async () => {
    const all = steps(
      '',
      'adds="Right" along="0 0.8 0"',
      '',
      'removes="Right" along="0 -0.8 0"',
      '',
      'adds="Right" along="0 0.8 0"',
    );
    const scene = await mount(pair(all), FLAT);
    for (const [step, y] of [[1], [3, 0], [2, 0.8], [5], [4, -0.8], [6, 0.8], [1]]) {
      scene.step = step;
      const picture = await pictureOf(scene);
      for (const place of [-0.8, 0, 0.8]) expectColor(picture.at(0.65, place), place === y ? RED : WHITE);
      expectColor(picture.at(-0.5, 0), RED);
    }
    expect(messages).to.eql([]);
    await expectIdle(scene);
  });

  it("follow edits, in the parent's axes, and warn of a wrong name", async () => {
    const scene = await mount(pair(steps('', 'adds="Left"'), 'rotation="0 0 90"'), FLAT);
    const [first, second] = scene.querySelectorAll('effect-step');
    expectNear(await redBox(scene), [-0.2, 0.3, 0.2, 0.7]);
    Object.assign(first, { removes: 'Right', along: '0 0.5 0' });
    expectNear(await redBox(scene), [-0.7, 0.3, -0.3, 0.7]);
    first.along = '0 0.7 0';
    expectNear(await redBox(scene), [-0.9, 0.3, -0.5, 0.7]);
    second.adds = 'Lefd';
    await scene.settled();
    expect(messages.join()).to.include('adds: the model has no "Lefd". Nearest: "Left"');
  });

  it('have the camera frame only what is there', async () => {
    const base = 'shading="unlit" camera-orbit="0 0"';
    const scene = await mount(pair(steps('adds="Left"', 'adds="Right"')), 'style="width: 400px; height: 200px"', base);
    const { left, right } = (await pictureOf(scene)).find(is(RED));
    expect((left + right) / 2).to.be.closeTo(200, 1);
    expect(right - left).to.be.above(150);
  });

  it('fade a part in where it stands off, and do not take it there from its seat', async () => {
    const scene = await mount(pair(steps('', 'adds="Right" along="0 0.8 0" duration="60"')), FLAT);
    scene.step = 2;
    const style = () => scene.scene.items[1].style;
    await until(() => style().opacity > 0);
    expect(style().opacity).to.be.below(0.5);
    expect(style().motion[13]).to.be.closeTo(0.8, 1e-6);
  });

  /** Walls around the origin, turned about z, that are open only toward their own +x. */
  const socket = (degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((each) => each((degrees * Math.PI) / 180));
    const wall = ([x, y, z], size) => ['Wall', [x * cos - y * sin, x * sin + y * cos, z], size, degrees];
    const sides = [-0.15, 0.15].flatMap((away) => [
      wall([0, away, 0], [0.6, 0.1, 0.4]),
      wall([0, 0, away], [0.6, 0.4, 0.1]),
    ]);
    return [...sides, wall([-0.35, 0, 0], [0.1, 0.4, 0.4]), ['Pin', [0, 0, 0], [0.4, 0.2, 0.2], degrees]];
  };

  for (const degrees of [0, 180, 270, 40]) {
    it(`find the way out of a socket that opens at ${degrees}°, and go far enough to clear it`, async () => {
      const style = '<part-style parts="Pin" color="red"></part-style>';
      const scene = await mount(
        `<effect-mesh src="${blocks(...socket(degrees))}">${style}${steps('removes="Pin"')}</effect-mesh>`,
        FLAT,
      );
      const [left, bottom, right, top] = await redBox(scene);
      const [x, y] = [(left + right) / 2, (bottom + top) / 2];
      expect(Math.cos(Math.atan2(y, x) - (degrees * Math.PI) / 180)).to.be.above(0.99);
      // The socket's mouth is at 0.3, and the pin is 0.4 long.
      expect(Math.hypot(x, y)).to.be.within(0.55, 0.8);
    });
  }

  it('send parts their own ways where no one way frees them all', async () => {
    const cap = (x) => [['Cap', [x, 0, 0], [0.1, 0.3, 0.3]]];
    const rails = [-0.2, 0.2].flatMap((away) => [
      ['Body', [0, away, 0], [0.7, 0.1, 0.5]],
      ['Body', [0, 0, away], [0.7, 0.5, 0.1]],
    ]);
    const model = blocks(['Body', [0, 0, 0], [0.5, 0.3, 0.3]], ...rails, ...cap(-0.3), ...cap(0.3));
    const scene = await mount(
      `<effect-mesh src="${model}"><part-style parts="Cap" color="red"></part-style>${steps('removes="Cap"')}</effect-mesh>`,
      FLAT,
    );
    const [left, bottom, right, top] = await redBox(scene);
    expect(right).to.be.above(0.5);
    expectNear([left, bottom, top], [-right, -0.15, 0.15]);
  });
});

describe('a trail', () => {
  /** For each row of pixels from y = `from` up to `to`, how many are ink. */
  async function inkWidths(scene, from, to) {
    const picture = await pictureOf(scene);
    const rows = Array.from(
      { length: Math.round((to - from) * UNIT) },
      (_, at) => Math.round(100 - from * UNIT) - 1 - at,
    );
    return rows.map(
      (y) => Array.from({ length: 100 }, (_, x) => picture.pixel(100 + x, y)).filter((pixel) => isInk(...pixel)).length,
    );
  }
  const widestAt = (widths) => widths.indexOf(Math.max(...widths)) / widths.length;

  it('is dashed, and points from the seat to a moved part', async () => {
    const scene = await mount(pair('<part-style parts="Right" move="0 0.9 0" trail></part-style>'), FLAT);
    const { left, right, top, bottom } = (await pictureOf(scene)).find(isInk);
    expect((left + right) / 2).to.be.closeTo(100 + 0.5 * UNIT, 1);
    // It follows the part's lower edge, from −0.2 to 0.7. It may start in a gap between dashes.
    expect(top).to.be.closeTo(100 - 0.7 * UNIT, 3);
    expect(bottom).to.be.closeTo(100 + 0.2 * UNIT, 5);
    const widths = await inkWidths(scene, -0.2, 0.7);
    expect(widestAt(widths)).to.be.above(0.75);
    expect(widths.slice(0, 50).filter((width) => !width).length).to.be.within(15, 30);
    await expectIdle(scene);
    for (const values of [{ opacity: 0 }, { opacity: 1, move: '0 0 0' }, { move: '0 0.9 0', trail: false }]) {
      Object.assign(scene.querySelector('part-style'), values);
      expect((await pictureOf(scene)).find(isInk).count).to.equal(0);
    }
  });

  it('points to the seat of a part that a step adds', async () => {
    const scene = await mount(pair(steps('adds="Right" along="0 0.9 0"')), FLAT);
    expect(widestAt(await inkWidths(scene, -0.2, 0.7))).to.be.below(0.25);
  });

  it('is faint behind a surface, and takes no pointer', async () => {
    const wall = '<effect-mesh shape="plane" color="white" scale="3" position="0 0 0.5"></effect-mesh>';
    const scene = await mount(pair('<part-style parts="Right" move="0 0.9 0" trail></part-style>') + wall, FLAT);
    // In the arrowhead, ink of 0.1 at an opacity of 0.4.
    expectColor((await pictureOf(scene)).at(0.5, 0.7 - 9 / UNIT), Array(3).fill(255 * (0.6 + 0.04)), 3);
    expect((await pickAt(scene, 100 + 0.5 * UNIT, 100)).element === scene.lastChild).to.equal(true);
  });

  it('follows each part of an explosion, however many there are', async () => {
    const many = squares(...Array.from({ length: 70 }, (_, at) => [`Part ${at}`, at < 69 ? -0.4 : 0.4, 0, 0.05]));
    const scene = await mount(`<explode-view src="${many}" color="red" amount="1.5" trail></explode-view>`, FLAT);
    const { left, right } = (await pictureOf(scene)).find(isInk);
    expect(left).to.be.closeTo(100 - 0.95 * UNIT, 3);
    expect(right).to.be.closeTo(100 + 0.95 * UNIT, 3);
  });
});

describe("<part-style>'s", () => {
  it("pivot is in the part's own axes, whatever the model's size", async () => {
    const style =
      '<part-style parts="Left" opacity="0"></part-style><part-style parts="Right" turn="0 0 90" pivot="-1 -1 0"></part-style>';
    const scene = await mount(pair(style), FLAT);
    // About its lower left corner, at (0.3, −0.2).
    expectNear(await redBox(scene), [-0.1, -0.2, 0.3, 0.2]);
    scene.firstChild.size = 2.8;
    expectNear(await redBox(scene), [-0.2, -0.4, 0.6, 0.4]);
  });

  it('label is what the pointer, events and the keyboard call its parts, as text', async () => {
    const labels = ['First', '<b>M3</b> bolt'].map(
      (label) => `<part-style parts="Right" label="${label}"></part-style>`,
    );
    const scene = await mount(pair(`${labels.join('')}<rim-hover parts="Right" each-part show-name></rim-hover>`));
    const events = record(scene, 'effect-enter');
    await hoverAt(scene, 5, 5);
    await hoverAt(scene, 100 + 0.5 * UNIT, 100);
    const { part, selector } = await pickAt(scene, 100 + 0.5 * UNIT, 100);
    scene.focus();
    await scene.settled();
    const told = [part, events[0].part, partOf(scene, 'name').textContent, partOf(scene, 'label').textContent];
    expect([...told, selector]).to.eql([...Array(4).fill('<b>M3</b> bolt'), 'Right']);
  });
});
