import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { addMarkup, expectColor, FRONT, hoverAt, messages, pictureOf, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';
import { until } from '../tools/until.js';
import { isShown, middleOf, partOf } from './parts-support.js';
import { BLUE, expectIdle, RED } from './support.js';

/** A tetrahedron with three unequal legs, which no turn makes into its mirror image. */
const CORNERS = [
  [0, 0, 0],
  [0.4, 0, 0],
  [0, 0.3, 0],
  [0, 0, 0.2],
];
const FACES = [...'021013032123'];

/** Each node is glTF's, with `children` inline and a `mesh` of `{name, color, bake(corner), corners}`. */
const model = (...roots) =>
  dataUrl(
    glb((file) => {
      const meshes = new Map();
      const addMesh = ({ name, color = [1, 0, 0], bake = (corner) => corner, faces = FACES, corners = CORNERS }) => {
        const POSITION = file.accessor(
          faces.flatMap((corner) => bake(corners[corner])),
          'VEC3',
        );
        const material = file.add('materials', {
          pbrMetallicRoughness: { baseColorFactor: [...color, 1] },
          doubleSided: true,
        });
        return file.add('meshes', { name, primitives: [{ attributes: { POSITION }, material }] });
      };
      const addNode = ({ mesh, children, ...node }) => {
        if (mesh && !meshes.has(mesh)) meshes.set(mesh, addMesh(mesh));
        return file.add('nodes', { ...node, mesh: meshes.get(mesh), children: children?.map(addNode) });
      };
      file.json.scenes[0].nodes.push(...roots.map(addNode));
    }),
  );

const square = (half, color) => ({
  color,
  faces: [...'012213'],
  corners: [0, 1, 2, 3].map((at) => [at & 1 ? half : -half, at & 2 ? half : -half, 0]),
});
const TILE = square(0.25, [1, 0, 0]);
/** Two red tiles, of which the left one is behind a blue lid. */
const KIT = model(
  { name: 'Lid', mesh: square(0.45, [0, 0, 1]), translation: [-0.6, 0, 0.2] },
  { name: 'Tile 1', mesh: TILE, translation: [-0.6, 0, 0] },
  { name: 'Tile 2', mesh: TILE, translation: [0.6, 0, 0] },
);

const linesOf = (list) => [...(list.shadowRoot?.querySelectorAll('tbody tr') ?? [])];
const textOf = (list) => linesOf(list).map(({ cells }) => [0, 2, 3].map((at) => cells[at].textContent).join(' '));
const activeIn = (list) => linesOf(list).findIndex((line) => line.hasAttribute('data-active'));
const balloonsOf = (scene) => [...scene.shadowRoot.querySelectorAll('[part~=balloon]')];
const tipOf = (balloon) => middleOf(partOf(balloon, 'tip').getBoundingClientRect());

async function mountList(src, attributes = '', content = '', between = '') {
  const container = addMarkup(
    `<effect-scene ${FRONT} projection="orthographic" style="width: 200px; height: 200px">` +
      `<effect-mesh id="model" src="${src}">${content}</effect-mesh></effect-scene>${between}` +
      `<effect-parts for="model" ${attributes} style="width: 300px; --effect-parts-accent: lime"></effect-parts>`,
  );
  const [scene, list] = [container.firstChild, container.lastChild];
  await until(() => linesOf(list).length);
  await scene.settled();
  return { scene, list };
}

const rowsOf = async (...given) => textOf((await mountList(...given)).list);

async function pointAt(element) {
  await sendMouse({ type: 'move', position: middleOf(element.getBoundingClientRect()).map(Math.round) });
}

/** The highlight's fill over `under`, for a lime accent on a face that looks at the camera. */
function litOver(under) {
  const light = 0.73;
  const white = 0.3 * light ** 2;
  const fill = [0, 0.55 + 0.45 * light, 0].map((channel) => channel * (1 - white) + white);
  return fill.map((channel, at) => 255 * channel * 0.82 + under[at] * 0.18);
}

describe('<effect-parts>', () => {
  beforeEach(() => sendMouse({ type: 'move', position: [600, 5] }));

  describe('counts', () => {
    it('uses of one mesh as one part, unless they differ in size', async () => {
      const mesh = { name: 'nut' };
      const src = model(
        { name: 'nut_1', mesh },
        { name: 'nut_2', mesh, translation: [1, 0, 0] },
        { name: 'Big', mesh, scale: [2, 2, 2] },
      );
      expect(await rowsOf(src)).to.eql(['1 nut 2', '2 Big 1']);
    });

    it('copies that were moved before saving, but not a mirror image, another colour or another name', async () => {
      const src = model(
        { name: 'Part 1', mesh: {} },
        { name: 'Part 2', mesh: { bake: ([x, y, z]) => [5 - y, x + 3, z] } },
        { name: 'Part 3', mesh: { bake: ([x, y, z]) => [-x, y, z] } },
        { name: 'Part 4', mesh: { color: [0, 1, 0] } },
        { name: 'Shim', mesh: {} },
      );
      expect(await rowsOf(src)).to.eql(['1 Part 2', '2 Part 3 1', '3 Part 4 1', '4 Shim 1']);
    });

    it('GPU instances one by one, with a picture of one', async () => {
      const src = dataUrl(
        glb((file) => {
          const attributes = { TRANSLATION: file.accessor([0, 0, 0, 9, 0, 0, 0, 9, 0], 'VEC3') };
          file.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
          file.square({ node: { name: 'Stud', extensions: { EXT_mesh_gpu_instancing: { attributes } } } });
        }),
      );
      const { list } = await mountList(src);
      expect(textOf(list)).to.eql(['1 Stud 3']);
      await until(() => list.shadowRoot.querySelector('canvas'));
      const canvas = list.shadowRoot.querySelector('canvas');
      expect(canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3]).to.equal(255);
    });

    it('the nameless bodies of a part as one', async () => {
      const screw = (name) => ({
        name,
        children: ['SHELL', 'SOLID'].map((kind, at) => ({ name: `=>[0:1:1:${at}]`, mesh: { name: kind } })),
      });
      expect(await rowsOf(model(screw('M2_5X10:1'), screw('M2_5X10:2')))).to.eql(['1 M2_5X10 2']);
    });

    it('a sub-assembly as one with together, and only what parts picks', async () => {
      const [rim, tyre] = [{}, { color: [0, 0, 0] }];
      const wheel = (name) => ({
        name,
        children: [
          { name: 'Wheel rim', mesh: rim },
          { name: 'Tyre', mesh: tyre },
        ],
      });
      const { list } = await mountList(model(wheel('Wheel 1'), wheel('Wheel 2'), { name: 'Frame', mesh: TILE }));
      expect(textOf(list)).to.eql(['1 Wheel rim 2', '2 Tyre 2', '3 Frame 1']);
      list.together = 'Wheel*';
      await until(() => textOf(list).join() === '1 Wheel 2,2 Frame 1');
      list.parts = 'Frame, Fram';
      await until(() => textOf(list).join() === '1 Frame 1');
      expect(messages.join()).to.contain('"Fram"');
    });

    it('shapes and one-part files by their titles, in a whole scene', async () => {
      const list = addMarkup(`<effect-scene ${FRONT} id="all" style="width: 100px">
        <effect-mesh shape="box" title="Block"></effect-mesh><effect-mesh shape="box" title="Block" position="1 0 0"></effect-mesh>
        <effect-mesh src="${model({ mesh: {} })}" title="Wedge"></effect-mesh></effect-scene><effect-parts for="all"></effect-parts>`).lastChild;
      await until(() => textOf(list).join() === '1 Block 2,2 Wedge 1');
    });
  });

  it('takes names from labels, and keeps them text', async () => {
    const { list } = await mountList(KIT, '', '<part-style parts="Tile 2" label="<b>Spare</b>"></part-style>');
    expect(textOf(list)).to.eql(['1 Lid 1', '2 Tile 1 1', '3 <b>Spare</b> 1']);
    expect(list.shadowRoot.querySelector('b')).to.equal(null);
  });

  it('is a table with headings, and has a picture of each part alone, even one that a step leaves out', async () => {
    const { list } = await mountList(KIT, '', '<effect-step></effect-step><effect-step adds="Tile*"></effect-step>');
    await until(() => list.shadowRoot.querySelectorAll('canvas').length === 2);
    [BLUE, RED].forEach((color, at) => {
      const canvas = linesOf(list)[at].querySelector('canvas');
      const pixel = (x, y) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data];
      expectColor(pixel(canvas.width / 2, canvas.height / 2), [...color, 255]);
      expect(pixel(0, 0)[3]).to.equal(0);
    });
    expect(list.shadowRoot.querySelectorAll('table > thead th[scope=col]').length).to.equal(4);
    await expect(list).to.be.accessible();
  });

  it("lights a row's parts through a housing, and draws nothing at rest", async () => {
    const { scene, list } = await mountList(KIT);
    await pointAt(linesOf(list)[1]);
    await until(() => activeIn(list) === 1);
    const lit = await pictureOf(scene);
    expectColor(lit.at(-0.6, 0), litOver(BLUE));
    expectColor(lit.at(0.6, 0), litOver(RED));
    expectColor(lit.at(-0.6, 0.38), BLUE);
    await until(() => list.shadowRoot.querySelectorAll('canvas').length === 2);
    await expectIdle(scene);
    list.remove();
    expectColor((await pictureOf(scene)).at(-0.6, 0), BLUE);
  });

  it('lights the row of the part under the pointer', async () => {
    const { scene, list } = await mountList(KIT);
    await hoverAt(scene, 100 + 0.6 * UNIT, 100);
    await until(() => activeIn(list) === 1);
    await hoverAt(scene, 100, 10);
    await until(() => activeIn(list) === -1);
  });

  it('is one tab stop, whose arrow keys light one row after another', async () => {
    const { list } = await mountList(KIT, '', '', '<input>');
    list.after(document.createElement('input'));
    list.previousSibling.focus();
    for (const [press, row] of [
      ['Tab', 0],
      ['ArrowDown', 1],
      ['ArrowDown', 1],
      ['Home', 0],
      ['Tab', -1],
    ]) {
      await sendKeys({ press });
      await until(() => activeIn(list) === row);
    }
    expect(document.activeElement === list.nextSibling).to.equal(true);
  });

  it("lists a step's parts under their own numbers, with a balloon on each", async () => {
    const steps = ['adds="Tile 2" along="0 0.5 0"', 'removes="Lid" along="0 0.5 0"', ''];
    const markup = steps.map((step) => `<effect-step ${step} duration="0"></effect-step>`).join('');
    const { scene, list } = await mountList(KIT, 'this-step balloons', markup);
    const shown = () =>
      balloonsOf(scene)
        .filter(isShown)
        .map(({ textContent }) => textContent);
    expect(textOf(list)).to.eql(['2 Tile 1']);
    await until(() => shown().join() === '2');
    await scene.settled();
    const [x, y] = tipOf(balloonsOf(scene)[0]);
    expect(Math.max(Math.abs(x - 100 - 0.6 * UNIT), Math.abs(y - 100 + 0.5 * UNIT))).to.be.below(0.25 * UNIT);
    await pointAt(balloonsOf(scene)[0]);
    await until(() => activeIn(list) === 0);

    scene.step = 2;
    await scene.settled();
    expect([textOf(list), shown()]).to.eql([['1 Lid 1'], ['1']]);
    scene.step = 3;
    await until(() => !textOf(list).length && !balloonsOf(scene).length);
    expect(messages).to.eql([]);
  });

  it('puts a balloon on whichever of like parts can be seen', async () => {
    const src = model(
      { name: 'Lid', mesh: square(0.45, [0, 0, 1]), translation: [-0.6, 0, 0.2] },
      { name: 'Tile 1', mesh: TILE, translation: [-0.6, 0, 0] },
      { name: 'Tile 2', mesh: TILE, translation: [0.6, 0, -0.5] },
    );
    const { scene } = await mountList(src, 'balloons parts="Tile*"');
    await until(() => balloonsOf(scene).some(isShown));
    await until(() => Math.abs(tipOf(balloonsOf(scene)[0])[0] - 100 - 0.6 * UNIT) < 0.25 * UNIT);
    await until(() => !balloonsOf(scene)[0].hasAttribute('occluded'));
  });

  it("prints each step's parts under its figure, with the list's numbers if there is one", async () => {
    const steps =
      '<effect-step adds="Tile*" along="0 1 0"></effect-step><effect-step adds="Lid" along="0 1 0"></effect-step>';
    const { scene, list } = await mountList(KIT, 'this-step', steps);
    const print = () => {
      dispatchEvent(new Event('beforeprint'));
      const notes = [...scene.shadowRoot.querySelectorAll('figure [part=parts]')];
      dispatchEvent(new Event('afterprint'));
      return notes.map(({ textContent }) => textContent.replace(/\s/g, ' ')).join();
    };
    await until(print);
    expect(print()).to.equal('2 Tile × 2,1 Lid × 1');
    await scene.settled();
    expect(textOf(list)).to.eql(['2 Tile 2']);
    list.remove();
    expect(print()).to.equal('Tile × 2,Lid × 1');
  });

  it('fills in while its scene is far off screen, and follows another src', async () => {
    const container = addMarkup(`<effect-parts for="far"></effect-parts><div style="height: 9000px"></div>
      <effect-scene ${FRONT} style="width: 100px"><effect-mesh id="far" src="${KIT}"></effect-mesh></effect-scene>`);
    const list = container.firstChild;
    await until(() => list.shadowRoot?.querySelectorAll('canvas').length === 2);
    container.querySelector('#far').src = model({ name: 'Other', mesh: {} });
    await until(() => textOf(list).join() === '1 Other 1');
  });

  it('draws the pictures of a long list only near the screen, and all of them for paper', async () => {
    const parts = Array.from({ length: 70 }, (_, at) => ({
      name: `Part ${at}`,
      mesh: TILE,
      scale: [1 + at / 50, 1, 1],
    }));
    const { list } = await mountList(model(...parts));
    const pictures = () => list.shadowRoot.querySelectorAll('canvas').length;
    await until(() => linesOf(list).length === 70 && pictures());
    expect(linesOf(list).at(-1).querySelector('canvas')).to.equal(null);
    dispatchEvent(new Event('beforeprint'));
    const printed = pictures();
    dispatchEvent(new Event('afterprint'));
    expect(printed).to.equal(70);
  });

  it('says so if for names nothing', async () => {
    addMarkup('<effect-parts for="nobody"></effect-parts>');
    await until(() => messages.length);
    expect(messages).to.eql(['<effect-parts> for="nobody" names no model or scene.']);
  });
});
