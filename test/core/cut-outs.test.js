import { expect } from '@open-wc/testing';
import { pickAt, WHITE } from '../elements/support.js';
import { expectColor, mount, pictureOf, UNIT } from '../helpers.js';
import { glb } from '../load/files.js';
import { blobUrl, picture } from '../load/support.js';

const STRIPS = 300;
const HALF_TURN = [0, 1, 0, 0];

/** A unit square of many triangles, facing +z. */
function sheet(file, material, node) {
  const corners = Array.from({ length: STRIPS }, (_, strip) =>
    [0, 1, 2, 2, 1, 3].map((corner) => [(strip + (corner & 1)) / STRIPS, corner >> 1]),
  ).flat();
  const positions = corners.flatMap(([u, v]) => [u - 0.5, v - 0.5, 0]);
  const attributes = { POSITION: file.accessor(positions, 'VEC3'), TEXCOORD_0: file.accessor(corners.flat(), 'VEC2') };
  file.show({ attributes, material }, { node });
}

const cutOut = (color, more) => ({
  alphaMode: 'MASK',
  doubleSided: true,
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], ...more },
});

const mesh = (url, more = '') => `<effect-mesh src="${url}" ${more}></effect-mesh>`;

const groupOf = ({ scene }) => scene.list.plan.find(({ name }) => name === 'near first');

describe('a model with many cut-outs', () => {
  for (const alphaMode of ['MASK', 'BLEND'])
    it(`draws the near parts first, from any side, in ${alphaMode} mode`, async () => {
      const holes = await picture([['#fff0', 'white']]);
      const url = blobUrl(
        glb((file) => {
          const material = { ...cutOut([1, 0, 0], { baseColorTexture: file.texture(holes) }), alphaMode };
          const shared = file.add('materials', material);
          for (const z of [0, 1, -1]) sheet(file, shared, { translation: [0, 0, z] });
        }),
      );
      const scene = await mount(mesh(url));
      const order = () => groupOf(scene).passes[0].draws.map(({ offset }) => offset / (STRIPS * 6));
      expect(order()).to.eql([1, 0, 2]);
      scene.cameraPosition = '0 0 -5';
      await scene.settled();
      expect(order()).to.eql([2, 0, 1]);
      scene.firstChild.rotation = '0 180 0';
      await scene.settled();
      expect(order()).to.eql([1, 0, 2]);
    });

  it('shows and picks back faces through the holes in front ones, and keeps its ties', async () => {
    const holes = await picture([['#fff0', 'white']]);
    const url = blobUrl(
      glb((file) => {
        const [holed, green, blue] = [
          cutOut([1, 0, 0], { baseColorTexture: file.texture(holes) }),
          cutOut([0, 1, 0]),
          cutOut([0, 0, 1]),
        ].map((material) => file.add('materials', material));
        sheet(file, holed);
        sheet(file, green, { translation: [0, 0, -0.1], rotation: HALF_TURN });
        sheet(file, green, { translation: [0, 1, 0], scale: [0.5, 0.5, 0.5] });
        sheet(file, blue, { translation: [0, 1, 0], scale: [0.5, 0.5, 0.5] });
      }),
    );
    const scene = await mount(mesh(url));
    expect(groupOf(scene)).to.be.an('object');
    const seen = await pictureOf(scene);
    expectColor(seen.at(0.3, 0), [255, 0, 0]);
    expectColor(seen.at(-0.3, 0), [0, 255, 0]);
    expectColor(seen.at(0, 1), [0, 0, 255]);
    expectColor(seen.at(0.8, 0), WHITE);
    expect((await pickAt(scene, 100 - 0.3 * UNIT, 100)).position[2]).to.be.closeTo(-0.1, 0.01);

    scene.insertAdjacentHTML('beforeend', mesh(url, 'color="black"'));
    expectColor((await pictureOf(scene)).at(-0.3, 0), [0, 0, 0]);
  });
});
