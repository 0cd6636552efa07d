import { expect } from '@open-wc/testing';
import { dataUrl, glb } from '../load/files.js';
import { countCalls, difference, draw, expectColor, mount, pictureOf, UNIT } from '../helpers.js';
import { expectIdle, is, LIME, pickAt, RED, ROBOT, WHITE } from './support.js';

const tile = (name, x) => ({ node: { name, translation: [x, 0, 0], scale: [0.1, 0.1, 0.1] } });
/** Three squares of side 0.2, at x = −0.1, 0.2 and 0.5. */
const ROW = dataUrl(
  glb((file) => [tile('A', -0.1), tile('B', 0.2), tile('C', 0.5)].forEach((one) => file.square(one))),
);
const exploded = (attributes, content = '') => `<explode-view ${attributes}>${content}</explode-view>`;
const row = (attributes, content) => exploded(`src="${ROW}" color="lime" ${attributes}`, content);
const pair = (shape) =>
  [-0.3, 0.3]
    .map((x) => `<effect-mesh shape="${shape}" color="lime" scale="0.4" position="${x} 0 0"></effect-mesh>`)
    .join('');

function expectSpan(picture, left, right) {
  expect(picture.find().left).to.be.closeTo(100 + left * UNIT, 1.5);
  expect(picture.find().right).to.be.closeTo(100 + right * UNIT, 1.5);
}

describe('<explode-view>', () => {
  it('moves each part by its distance from the centre times the amount', async () => {
    const picture = await draw(row('amount="1"'));
    expectSpan(picture, -0.5, 0.9);
    expectColor(picture.at(0.2, 0), LIME);
    expectColor(picture.at(0.5, 0), WHITE);
    expectSpan(await draw(row('amount="0"')), -0.2, 0.6);
    expectSpan(await draw(row('amount="1" spread="0 1 1"')), -0.2, 0.6);
    expectSpan(await draw(row('amount="1" parts="C"')), -0.2, 0.9);
    expectSpan(await draw(row('amount="1" rotation="0 0 180" scale="0.5"')), -0.45, 0.25);
  });

  it('moves the meshes of its children, follows them, and adds up when nested', async () => {
    const scene = await mount(exploded('amount="1"', pair('plane')));
    expectSpan(await pictureOf(scene), -0.8, 0.8);
    scene.firstChild.lastChild.position = [0.5, 0, 0];
    expectSpan(await pictureOf(scene), -0.9, 1.1);
    expectSpan(await draw(exploded('amount="1"', exploded('amount="0.5"', pair('plane')))), -0.95, 0.95);
  });

  it('changes its amount without a new draw list, and is picked where it is seen', async () => {
    const scene = await mount(row('amount="0"'));
    const { list } = scene.scene;
    scene.firstChild.amount = 1;
    expect(await countCalls(['compileShader', 'createBuffer'], () => scene.settled())).to.equal(0);
    expect(scene.scene.list).to.equal(list);
    expect((await pickAt(scene, 100 + 0.8 * UNIT, 100)).part).to.equal('C');
    expect(await pickAt(scene, 100 + 0.5 * UNIT, 100)).to.equal(null);
    await expectIdle(scene);
  });

  it('is framed whole, however far it goes, and as before once it is closed or gone', async () => {
    const scene = await mount(row('amount="0" rotation="0 60 0"'), '', 'shading="unlit"');
    const closed = await pictureOf(scene);
    scene.firstChild.amount = 8;
    const { left, right } = (await pictureOf(scene)).find();
    expect(left).to.be.within(1, 50);
    expect(right).to.be.within(150, 199);
    scene.firstChild.amount = 0;
    expect(difference(await pictureOf(scene), closed)).to.equal(0);
    scene.firstChild.amount = 8;
    await scene.settled();
    scene.innerHTML = '<effect-mesh shape="box" color="lime"></effect-mesh>';
    expect((await pictureOf(scene)).find().count).to.be.above(15000);
  });

  it('separates the meshes of a skinned model that goes on moving', async () => {
    const at = (amount, time) =>
      draw(exploded(`${ROBOT} scale="0.5" animation="Run" amount="${amount}"`), `time="${time}"`);
    const [closed, open] = [await at(0, 0.1), await at(1, 0.1)];
    expect(closed.find().top - open.find().top).to.be.above(25);
    expect(open.find().bottom - closed.find().bottom).to.be.above(25);
    expect(difference(open, await at(1, 0.4))).to.be.above(100);
  });

  it('takes caps and outlines along', async () => {
    const cut = (content) => `<section-cut offset="0" cap-color="red">${content}</section-cut>`;
    for (const content of [cut(exploded('amount="1"', pair('sphere'))), exploded('amount="1"', cut(pair('sphere')))]) {
      const picture = await draw(content);
      expectColor(picture.at(0.6, 0), RED);
      expectColor(picture.at(0.3, 0), WHITE);
    }
    const line = await draw(`<outline-view outline-color="red" outline-width="5">${row('amount="1"')}</outline-view>`);
    expect(line.find(is(RED)).right).to.be.closeTo(105 + 0.9 * UNIT, 1.5);
  });

  it('keeps sub-assemblies together, and separates GPU instances', async () => {
    const file = dataUrl(
      glb((file) => {
        const offsets = file.accessor([-2, 0, 0, 2, 0, 0], 'VEC3');
        file.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
        const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: offsets } } };
        file.square({ node: { name: 'Bolts', scale: [0.1, 0.1, 0.1], extensions } });
      }),
    );
    const scene = await mount(exploded(`src="${file}" color="lime" amount="2"`));
    expectSpan(await pictureOf(scene), -0.7, 0.7);
    scene.firstChild.together = 'Bolts';
    expectSpan(await pictureOf(scene), -0.3, 0.3);
    const nested = dataUrl(
      glb((file) => {
        [tile('A', -0.1), tile('B', 0.2), tile('C', 0.5)].forEach((one) => file.square(one));
        file.json.scenes[0].nodes = [0, file.add('nodes', { name: 'Pair', children: [1, 2] })];
      }),
    );
    expectSpan(await draw(exploded(`src="${nested}" color="lime" amount="1" together="Pair"`)), -0.5, 0.75);
  });

  it('is followed by focus-parts', async () => {
    const scene = await mount(row('amount="0"'), 'focus-parts="C"', 'shading="unlit"');
    const closed = await pictureOf(scene);
    expectColor(closed.center, LIME);
    scene.firstChild.amount = 5;
    expectColor((await pictureOf(scene)).center, LIME);
  });

  it('shows eight cubes when it has no mesh', async () => {
    const picture = await draw(exploded(''));
    expectColor(picture.center, WHITE);
    expectColor(picture.at(0.4, 0.4), [128, 128, 128]);
  });
});
