// Models of many parts, and what the renderer must get right about any model.
import { expect } from '@open-wc/testing';
import { clipExtent } from '../../src/model/clip-extent.ts';
import { layoutOf } from '../../src/model/layout.ts';
import { createMaterial, createNode } from '../../src/model/model.ts';
import { createShape } from '../../src/model/shapes.ts';
import { countCalls, difference, draw, DRAW_CALLS, expectColor, frames, mount, pictureOf } from '../helpers.js';
import { glb, SQUARE } from '../load/files.js';
import { blobUrl, picture } from '../load/support.js';

const paint = (baseColorFactor, rest) => ({ pbrMetallicRoughness: { baseColorFactor }, ...rest });
const repeat = (values) => Array(4).fill(values).flat();
const mesh = (build, attributes = '') => `<effect-mesh src="${blobUrl(glb(build))}" ${attributes}></effect-mesh>`;

const CORNERS = [1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1];
const FACES = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];

/** 30 × 20 tetrahedra, each a mesh of its own, in 12 shades of red. */
const assembly = blobUrl(
  glb((file) => {
    const indices = file.accessor(new Uint16Array(FACES), 'SCALAR');
    for (let at = 0; at < 12; at++) file.add('materials', paint([at / 11, 0, 0, 1]));
    for (let at = 0; at < 600; at++) {
      const POSITION = file.accessor(
        CORNERS.map((value) => value * 0.035),
        'VEC3',
      );
      const translation = [((at % 30) - 15) * 0.08, (Math.floor(at / 30) - 10) * 0.08, 0];
      file.show({ attributes: { POSITION }, indices, material: at % 12 }, { node: { name: `P${at}`, translation } });
    }
  }),
);

async function drawsOfMove(scene) {
  await frames(2);
  return countCalls(DRAW_CALLS, () => {
    scene.cameraPosition = [scene.cameraPosition[0] + 0.01, 0, 5];
    return scene.settled();
  });
}

describe('an assembly', () => {
  it('takes a few draws under any effect', async () => {
    const scene = await mount(`<effect-mesh src="${assembly}"></effect-mesh>`);
    expect(await drawsOfMove(scene)).to.equal(1);
    for (const effects of [
      '<xray-view parts="P1*"></xray-view><rim-hover parts="P*2" active></rim-hover>',
      '<explode-view parts="*"></explode-view><outline-view parts="P3*" active></outline-view>',
      '<section-cut parts="*" normal="0 0 1"></section-cut>',
      '<part-style parts="!P7" opacity="0.2"></part-style>',
      '<part-style parts="P*5" opacity="0.7"></part-style>',
    ]) {
      scene.firstChild.innerHTML = effects;
      await scene.settled();
      expect(await drawsOfMove(scene), effects).to.be.within(1, 45);
    }
  });

  it('draws materials that differ only in their factors at once, each with its own', async () => {
    const layers = (share) => [
      { KHR_materials_specular: { specularColorFactor: [share, 1, 1] }, KHR_materials_ior: { ior: 2 + share } },
      { KHR_materials_clearcoat: { clearcoatFactor: share, clearcoatRoughnessFactor: share } },
      { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0, 0, 0, 1], specularFactor: [share, 0, 0] } },
    ];
    const tiles = (share, x) => (file) =>
      layers(share).forEach((extensions, row) => {
        const node = { translation: [x, (row - 1) / 2, 0], scale: [0.2, 0.2, 0.2] };
        file.square({ node, material: { pbrMetallicRoughness: { metallicFactor: 0 }, extensions } });
      });
    const [left, right] = [tiles(0.1, -0.5), tiles(0.9, 0.5)];
    const LIT = 'shading="pbr" shadows="none"';
    const scene = await mount(
      mesh((file) => (left(file), right(file))),
      LIT,
    );
    const together = await pictureOf(scene);
    expect(await drawsOfMove(scene)).to.equal(3);
    expect(difference(together, await draw(mesh(left) + mesh(right), LIT))).to.equal(0);
  });

  it('sorts its many translucent parts again only when the camera has turned some way', async () => {
    const scene = await mount(`<effect-mesh src="${assembly}" opacity="0.7"></effect-mesh>`);
    const group = scene.scene.list.plan.find(({ name }) => name === 'translucent');
    const { passes } = group;
    await drawsOfMove(scene);
    expect(group.passes === passes).to.equal(true);
    scene.cameraPosition = [2, 0, 5];
    await scene.settled();
    expect(group.passes === passes).to.equal(false);
  });

  for (const others of [60, 300]) {
    it(`blends two panes rightly from both sides, among ${others} other translucent parts`, async () => {
      const build = (file) => {
        const pane = (color, translation, size) =>
          file.square({
            material: paint(color, { alphaMode: 'BLEND', doubleSided: true }),
            node: { translation, scale: [size, size, 1] },
          });
        pane([0, 0, 1, 0.8], [0, 0, 1], 0.2);
        pane([1, 0, 0, 0.8], [0, 0, 0.8], 0.2);
        for (let at = 0; at < others; at++) pane([0, 1, 0, 0.5], [0.7, (at % 7) / 10, -at / others], 0.02);
      };
      const scene = await mount(mesh(build));
      expectColor((await pictureOf(scene)).center, [51, 10, 214]);
      expect(await drawsOfMove(scene)).to.be.at.most(40);
      scene.cameraPosition = [0, 0, -5];
      expectColor((await pictureOf(scene)).center, [214, 10, 51]);
    });
  }

  it('draws mirrored parts with the others, and outlines both alike', async () => {
    const solid = (x, sign) => (file) => {
      const [POSITION, NORMAL] = [0.3, 3 ** -0.5].map((size) =>
        file.accessor(
          CORNERS.map((value) => value * size),
          'VEC3',
        ),
      );
      const indices = file.accessor(new Uint16Array(FACES), 'SCALAR');
      file.show(
        { attributes: { POSITION, NORMAL }, indices },
        { node: { translation: [x, 0, 0], scale: [sign, 1, 1] } },
      );
    };
    const [left, right] = [solid(-0.5, 1), solid(0.5, -1)];
    const both = mesh((file) => (left(file), right(file)));
    expect(await drawsOfMove(await mount(both))).to.equal(1);
    const drawEdged = (content) => draw(`<edge-view rotation="20 30 0">${content}</edge-view>`, 'shading="lambert"');
    expect(difference(await drawEdged(both), await drawEdged(mesh(left) + mesh(right)))).to.equal(0);
  });

  it('draws meshes that have as many GPU instances as each other at once', async () => {
    const build = (file) => {
      for (const [x, color] of [
        [-0.5, [1, 0, 0, 1]],
        [0, [0, 0, 1, 1]],
      ]) {
        const attributes = { TRANSLATION: file.accessor([x * 5, 3, 0, x * 5, 0, 0], 'VEC3') };
        const extensions = { EXT_mesh_gpu_instancing: { attributes } };
        file.square({ material: paint(color), node: { scale: [0.2, 0.2, 0.2], extensions } });
      }
    };
    const scene = await mount(mesh(build));
    expectColor((await pictureOf(scene)).center, [0, 0, 255]);
    expect(await drawsOfMove(scene)).to.equal(1);
  });

  it('has room for a part that a long clip sends out and back in a moment', () => {
    const cube = { name: '', primitives: [{ geometry: createShape('box'), material: createMaterial() }] };
    const nodes = Array.from({ length: 1000 }, (_, at) => createNode({ mesh: cube, parent: at ? 0 : -1 }));
    nodes[0].scale = [2, 2, 2];
    const times = Float32Array.of(0, 5.01, 5.02, 5.03, 60);
    const values = Float32Array.of(0, 0, 0, 0, 0, 0, 3, -1, 0, 0, 0, 0, 0, 0, 0);
    const channels = [{ node: 7, path: 'translation', interpolation: 'LINEAR', times, values }];
    const { box } = clipExtent(layoutOf({ nodes, clips: [], warnings: [] }), { duration: 60, channels });
    expect([...box]).to.eql([-1, -3, -1, 7, 1, 1]);
  });

  it('is looked at once for all its hotspots', async () => {
    const hotspots = Array.from({ length: 50 }, (_, at) => `<effect-hotspot anchor="P${at * 11}">.</effect-hotspot>`);
    const scene = await mount(`<effect-mesh src="${assembly}">${hotspots.join('')}</effect-mesh>`);
    expect(await drawsOfMove(scene)).to.be.below(8);
  });

  it('shows new `parts` in the next frame, with nothing compiled', async () => {
    const scene = await mount(
      `<height-gradient src="${assembly}" parts="P1" up-color="blue" down-color="blue"></height-gradient>`,
    );
    const change = () => ((scene.firstChild.parts = 'P315'), frames(1));
    expect(await countCalls(['compileShader'], change)).to.equal(0);
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(scene.shadowRoot.querySelector('canvas'), -100, -100);
    expectColor(context.getImageData(0, 0, 1, 1).data, [0, 0, 255]);
  });
});

describe('any model', () => {
  it('shows the near side of a solid that is marked BLEND with alpha 1', async () => {
    const build = (file) => {
      const far = SQUARE.positions.map((value, at) => (at % 3 === 2 ? -1 : value));
      const attributes = {
        POSITION: file.accessor([...SQUARE.positions, ...far], 'VEC3'),
        COLOR_0: file.accessor([...repeat([1, 0, 0, 1]), ...repeat([0, 0, 1, 1])], 'VEC4'),
      };
      const indices = file.accessor(
        new Uint16Array([0, 4].flatMap((first) => SQUARE.indices.map((at) => at + first))),
        'SCALAR',
      );
      file.show({ attributes, indices }, { material: { alphaMode: 'BLEND', doubleSided: true } });
    };
    expectColor((await draw(mesh(build))).center, [255, 0, 0]);
  });

  it('draws lines that lie in a face whole', async () => {
    const line = (file) => {
      const POSITION = file.accessor([-1, -0.5, 0, 1, 0.5, 0], 'VEC3');
      file.show({ mode: 1, attributes: { POSITION } }, { material: paint([0, 0, 0, 1]) });
    };
    const alone = await draw(mesh(line, 'rotation="-50 30 0"'));
    const inFace = await draw(mesh((file) => (line(file), file.square()), 'rotation="-50 30 0"'));
    expect(alone.find().count).to.be.above(100);
    expect(difference(inFace, alone)).to.equal(0);
  });

  it('keeps showing the outside of a node that a clip mirrors', async () => {
    const build = (file) => {
      const node = file.square({ material: paint([1, 0, 0, 1]) });
      file.animate(node, 'scale', [0, 2], file.accessor([1, 1, 1, -1, 1, 1], 'VEC3'));
    };
    const scene = await mount(mesh(build, 'animation'), 'time="0"');
    scene.time = 1.9;
    expectColor((await pictureOf(scene)).center, [255, 0, 0]);
  });

  it('morphs its tangents', async () => {
    const map = await picture([['rgb(204 128 229)']]);
    const build = (file) => {
      const attributes = {
        NORMAL: file.accessor(repeat([0, 0, 1]), 'VEC3'),
        TANGENT: file.accessor(repeat([1, 0, 0, 1]), 'VEC4'),
      };
      const targets = [{ TANGENT: file.accessor(repeat([-1, 1, 0]), 'VEC3') }];
      file.square({
        attributes,
        primitive: { targets },
        node: { weights: [1] },
        material: { normalTexture: file.texture(map) },
      });
    };
    // The map tilts the normal along the tangent, which now points up: to 0 0.6 0.8.
    const drawn = await draw(mesh(build), 'shading="lambert" light-direction="0 0.6 0.8" ambient="black"');
    expectColor(drawn.center, [255, 255, 255]);
  });

  it('is framed as on a fresh page, whatever it was before', async () => {
    const base = 'shading="unlit"';
    const scene = await mount('<effect-mesh shape="cone" color="red" scale="1 1 2"></effect-mesh>', '', base);
    for (const [name, value] of [
      ['scale', '0.4 0.4 0.8'],
      ['up', 'z'],
      ['position', '3 0 0'],
    ]) {
      scene.firstChild.setAttribute(name, value);
      await frames(1);
    }
    expect(difference(await pictureOf(scene), await draw(scene.innerHTML, '', base))).to.equal(0);
  });
});
