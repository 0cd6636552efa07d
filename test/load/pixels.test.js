// Each feature of a model file, as it reaches the screen.
import { expect } from '@open-wc/testing';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { addMarkup, draw, expectColor, FRONT, pictureOf, UNIT } from '../helpers.js';
import { addDracoSquare, binaryStl, glb, ktx2, packSquare, SQUARE, SQUARE_TRIANGLES, textStl } from './files.js';
import { AVIF, dracoEncoder, picture, serveFiles } from './support.js';

const [RED, LIME, BLUE, YELLOW, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
  [255, 255, 255],
];
const QUARTERS = [RED, LIME, BLUE, YELLOW];
const toSrgb = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
const repeat = (values) => Array(4).fill(values).flat();

const paint = (baseColorFactor, rest) => ({ pbrMetallicRoughness: { baseColorFactor }, ...rest });
const material = paint([1, 0, 0, 1]);
const textured = (baseColorTexture) => ({ pbrMetallicRoughness: { baseColorTexture } });

const showFiles = async (files, mesh = '', scene = '') =>
  draw(`<effect-mesh src="${await serveFiles(files)}" ${mesh}></effect-mesh>`, scene);
const show = (build, ...attributes) => showFiles({ 'model.glb': glb(build) }, ...attributes);

/** In reading order. */
const expectQuarters = (drawn, colors = QUARTERS) =>
  colors.forEach((color, i) => expectColor(drawn.at((i % 2) - 0.5, 0.5 - (i >> 1)), color, 4));

/** The box of all that is drawn, in units: left, right, bottom, top. */
function expectBox(drawn, expected) {
  const { left, right, bottom, top } = drawn.find();
  [left - 100, right - 100, 100 - bottom, 100 - top].forEach((pixels, i) =>
    expect(pixels).to.be.closeTo(expected[i] * UNIT, 2),
  );
}

describe('a model on screen', () => {
  let png;
  before(
    async () =>
      (png = await picture([
        ['red', 'lime'],
        ['blue', 'yellow'],
      ])),
  );

  // The mode, the order of the square's corners, and how many sides or squares' worth of pixels that covers.
  const side = 2 * UNIT;
  const modes = [
    [1, [0, 1, 2, 3], 2 * side],
    [2, [0, 1, 2, 3], 4 * side],
    [3, [0, 1, 2, 3], 3 * side],
    [4, SQUARE.indices, side ** 2],
    [5, [0, 1, 3, 2], side ** 2],
    [6, [0, 1, 2, 3], side ** 2],
  ];
  const showMode = (mode, order) =>
    show((file) =>
      file.show(
        {
          mode,
          attributes: {
            POSITION: file.accessor(
              order.flatMap((i) => SQUARE.positions.slice(i * 3, i * 3 + 3)),
              'VEC3',
            ),
          },
        },
        { material },
      ),
    );
  for (const [mode, order, area] of modes) {
    it(`draws primitive mode ${mode}, with neither indices nor normals`, async () => {
      const { data } = await showMode(mode, order);
      const covered = data.reduce((sum, value, i) => (i % 4 === 1 ? sum + 1 - value / 255 : sum), 0);
      expect(covered / area).to.be.closeTo(1, mode < 4 ? 0.12 : 0.02);
    });
  }

  it('draws points', async () => {
    const drawn = await showMode(0, [0, 2]);
    expectBox(drawn, [-1, 1, -1, 1]);
    expect(drawn.find().count).to.be.below(40);
  });

  it('lights a mesh without normals by its faces', async () => {
    const light = 'shading="lambert" light-direction="0 0 1" ambient="black"';
    expectColor((await show((file) => file.square(), 'rotation="0 60 0"', light)).center, Array(3).fill(toSrgb(0.5)));
  });

  for (const TANGENT of [undefined, repeat([1, 0, 0, 1])]) {
    it(`tilts normals up by a map's green, ${TANGENT ? 'with' : 'without'} tangents`, async () => {
      const map = await picture([['rgb(128 204 229)']]);
      const build = (file) => {
        const attributes = {
          NORMAL: file.accessor(repeat([0, 0, 1]), 'VEC3'),
          TANGENT: TANGENT && file.accessor(TANGENT, 'VEC4'),
        };
        file.square({ attributes, material: { normalTexture: file.texture(map) } });
      };
      const drawn = await show(build, '', 'shading="lambert" light-direction="0 1 1" ambient="black"');
      expectColor(drawn.center, Array(3).fill(toSrgb((0.6 + 0.8) / Math.SQRT2)));
    });
  }

  it('draws quantised, interleaved positions and colours', async () => {
    const drawn = await show((file) => {
      const corners = [0, 1, 2, 3].flatMap((i) => [
        SQUARE.positions[i * 3] * 127,
        SQUARE.positions[i * 3 + 1] * 127,
        0,
        0,
        255,
        51,
        0,
        255,
      ]);
      const shared = { bufferView: file.view(new Int8Array(corners), { byteStride: 8 }), count: 4, normalized: true };
      const POSITION = file.add('accessors', { ...shared, type: 'VEC3', componentType: 5120 });
      file.square({
        attributes: {
          POSITION,
          COLOR_0: file.add('accessors', { ...shared, type: 'VEC4', componentType: 5121, byteOffset: 4 }),
        },
      });
    });
    expectBox(drawn, [-1, 1, -1, 1]);
    expectColor(drawn.center, [255, toSrgb(0.2), 0]);
  });

  it('shows the whole of a `texture` on UVs that gltfpack has quantised to 12 bits', async () => {
    const build = (file) => {
      const uvs = Uint16Array.from(SQUARE.uvs, (uv) => uv * 4095);
      const extensions = { KHR_texture_transform: { scale: [65_535 / 4095, 65_535 / 4095] } };
      const TEXCOORD_0 = file.accessor(uvs, 'VEC2', { normalized: true });
      file.square({ attributes: { TEXCOORD_0 }, material: textured(file.texture(AVIF, { extensions })) });
    };
    expectQuarters(await show(build, `texture="${await serveFiles({ 'quarters.png': png })}"`));
  });

  it('lights a face as flat where its normals are not numbers', async () => {
    const lit = async (normal) => {
      const build = (file) => file.square({ attributes: { NORMAL: file.accessor(repeat(normal), 'VEC3') }, material });
      return (await show(build, 'shading="lambert"')).center;
    };
    expectColor(await lit([NaN, NaN, NaN]), await lit([0, 0, 1]));
  });

  it('reads the second UV set', async () => {
    const build = (file) =>
      file.square({
        attributes: { TEXCOORD_1: file.accessor(repeat([0.75, 0.25]), 'VEC2') },
        material: textured(file.texture(png, { texCoord: 1 })),
      });
    expectQuarters(await show(build), repeat([LIME]));
  });

  for (const [wrapS, colors] of [
    [10497, QUARTERS],
    [33071, [LIME, LIME, YELLOW, YELLOW]],
    [33648, [LIME, RED, YELLOW, BLUE]],
  ]) {
    it(`wraps a shifted texture by mode ${wrapS}`, async () => {
      const options = { sampler: { wrapS }, extensions: { KHR_texture_transform: { offset: [1, 0] } } };
      expectQuarters(await show((file) => file.square({ material: textured(file.texture(png, options)) })), colors);
    });
  }

  it('keeps texels sharp under a nearest filter', async () => {
    const map = await picture([['red', 'blue']], { cell: 1 });
    expectColor(
      (
        await show((file) => file.square({ material: textured(file.texture(map, { sampler: { magFilter: 9728 } })) }))
      ).at(-0.05, 0),
      RED,
    );
  });

  for (const [settings, color] of [
    [{}, RED],
    [{ alphaMode: 'MASK' }, WHITE],
    [{ alphaMode: 'MASK', alphaCutoff: 0.3 }, RED],
    [{ alphaMode: 'BLEND' }, [255, 153, 153]],
    [{ extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } }, [255, 178, 178]],
  ]) {
    it(`shows an alpha of 0.4 with ${JSON.stringify(settings)}`, async () => {
      expectColor((await show((file) => file.square({ material: paint([1, 0, 0, 0.4], settings) }))).center, color);
    });
  }

  for (const [name, node, doubleSided, color] of [
    ['hides a back face', { rotation: [0, 1, 0, 0] }, false, WHITE],
    ['shows a two-sided one', { rotation: [0, 1, 0, 0] }, true, RED],
    ['shows a mirrored front face', { scale: [-1, 1, 1] }, false, RED],
  ]) {
    it(name, async () =>
      expectColor((await show((file) => file.square({ node, material: { ...material, doubleSided } }))).center, color),
    );
  }

  it('morphs by rest weights, and by a clip', async () => {
    const build = (file) => {
      const targets = [
        [1, 0, 0],
        [0, 1, 0],
      ].map((offset) => ({ POSITION: file.accessor(repeat(offset), 'VEC3') }));
      const node = file.square({ material, primitive: { targets }, node: { weights: [0.2, 0] } });
      file.animate(node, 'weights', [0, 2], file.accessor([0, 0, 0, -0.4], 'SCALAR'));
    };
    expectBox(await show(build), [-0.8, 1.2, -1, 1]);
    expectBox(await show(build, 'animation', 'time="1"'), [-1, 1, -1.2, 0.8]);
  });

  it('follows the last of 700 joints', async () => {
    const build = (file) => {
      const joints = Array.from({ length: 700 }, (_, i) =>
        file.add('nodes', { translation: [i === 699 ? 0.25 : -9, 0, 0] }),
      );
      const attributes = {
        JOINTS_0: file.accessor(new Uint16Array(repeat([699, 0, 0, 0])), 'VEC4'),
        WEIGHTS_0: file.accessor(repeat([1, 0, 0, 0]), 'VEC4'),
      };
      file.square({ material, attributes, node: { skin: file.add('skins', { joints }) } });
    };
    expectBox(await show(build), [-0.75, 1.25, -1, 1]);
  });

  // A quarter of the way from 0 to 1. With flat tangents the cubic is 3t² − 2t³.
  for (const [interpolation, keys, x] of [
    ['STEP', [0, 1], 0],
    ['LINEAR', [0, 1], 0.25],
    ['CUBICSPLINE', [0, 0, 0, 0, 1, 0], 0.15625],
  ]) {
    it(`interpolates by ${interpolation}`, async () => {
      const build = (file) =>
        file.animate(
          file.square({ material }),
          'translation',
          [0, 4],
          file.accessor(
            keys.flatMap((key) => [key, 0, 0]),
            'VEC3',
          ),
          interpolation,
        );
      expectBox(await show(build, 'animation', 'time="1"'), [x - 1, x + 1, -1, 1]);
    });
  }

  it('draws each GPU instance', async () => {
    const drawn = await show((file) => {
      const attributes = {
        TRANSLATION: file.accessor([-0.5, 0.5, 0, 0.5, -0.5, 0], 'VEC3'),
        SCALE: file.accessor([0.3, 0.3, 1, -0.3, 0.3, 1], 'VEC3'),
      };
      file.square({ material, node: { extensions: { EXT_mesh_gpu_instancing: { attributes } } } });
    });
    expectQuarters(drawn, [RED, WHITE, WHITE, RED]);
  });

  it('leaves an unlit material exact under pbr, and multiplies emission by its strength', async () => {
    const dark = 'shading="lambert" light-color="black" ambient="black"';
    const unlit = paint([0.2, 1, 0, 1], { extensions: { KHR_materials_unlit: {} } });
    expectColor((await show((file) => file.square({ material: unlit }), '', 'shading="pbr"')).center, [
      toSrgb(0.2),
      255,
      0,
    ]);
    const glowing = {
      emissiveFactor: [0.1, 0, 0],
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
    };
    expectColor((await show((file) => file.square({ material: glowing }), '', dark)).center, [toSrgb(0.4), 0, 0]);
  });

  it("takes a specular-glossiness material's diffuse texture", async () => {
    const build = (file) =>
      file.square({
        material: { extensions: { KHR_materials_pbrSpecularGlossiness: { diffuseTexture: file.texture(png) } } },
      });
    expectQuarters(await show(build));
  });

  it('draws Draco with WebP, meshopt with KTX2, and AVIF', async () => {
    const [draco, webp] = await Promise.all([
      dracoEncoder(),
      picture(
        [
          ['red', 'lime'],
          ['blue', 'yellow'],
        ],
        { type: 'image/webp' },
      ),
      MeshoptEncoder.ready,
    ]);
    expectQuarters(
      await show((file) =>
        addDracoSquare(file, draco, { material: textured(file.texture(webp, { extension: 'EXT_texture_webp' })) }),
      ),
    );
    expectQuarters(
      await show((file) => {
        file.square({ primitive: { material: 0 } });
        packSquare(file, MeshoptEncoder);
        file.add(
          'materials',
          textured(file.texture(ktx2(QUARTERS.map((color) => [...color, 255])), { extension: 'KHR_texture_basisu' })),
        );
      }),
    );
    expectQuarters(
      await show((file) => file.square({ material: textured(file.texture(AVIF, { extension: 'EXT_texture_avif' })) })),
      [[0, 128, 255]],
    );
  });

  it('draws STL in light grey, and its solids as parts', async () => {
    const grey = Array(3).fill(toSrgb(0.64));
    expectQuarters(await showFiles({ 'A.STL': binaryStl(SQUARE_TRIANGLES) }), repeat([grey]));
    const solids = SQUARE_TRIANGLES.map((triangle, i) => textStl([triangle], `half ${i}`)).join('');
    const drawn = await showFiles({ download: solids }, 'hide-parts="half 1"');
    expectColor(drawn.at(-0.5, 0.5), WHITE);
    expectColor(drawn.at(0.5, -0.5), grey);
  });

  it('draws a concave OBJ face with its texture upright', async () => {
    const points = [
      [0, 0],
      [2, 0],
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
    ].map(([x, y]) => `v ${x - 1} ${y - 1} 0\nvt ${x / 2} ${y / 2}\n`);
    const obj = `mtllib a.mtl\n${points.join('')}usemtl a\nf 3/3 4/4 5/5 6/6 1/1 2/2`;
    const drawn = await showFiles({ 'a.obj': obj, 'a.mtl': 'newmtl a\nmap_Kd a.png', 'a.png': png });
    expectQuarters(drawn, [RED, WHITE, BLUE, YELLOW]);
    expectColor(drawn.at(0.2, 0.2), WHITE);
  });

  it('fires one effect-error for a bad file, and draws a model whose texture is missing beside it', async () => {
    const cut = await serveFiles({ 'cut.glb': glb().slice(0, 200) });
    const bare = await serveFiles({
      'a.glb': glb((file) => file.square({ material: { ...material, normalTexture: file.texture('absent.png') } })),
    });
    const container = addMarkup(
      `<effect-scene ${FRONT}><effect-mesh src="${cut}"></effect-mesh><effect-mesh src="${bare}"></effect-mesh></effect-scene>`,
    );
    const errors = [];
    container.addEventListener('effect-error', (event) => errors.push(event.message));
    expectColor((await pictureOf(container.firstChild)).center, RED);
    expect(errors).to.have.length(1);
    expect(errors[0]).to.contain(cut).and.contain('cut off');
  });
});
