// What a page keeps of its textures, and that its pictures are as they would be with all of it.
import { expect } from '@open-wc/testing';
import { encode } from 'fast-png';
import { currentGpu } from '../../src/gl/context.ts';
import { imageTexturesOf } from '../../src/render/image-texture.ts';
import { expectIdle } from '../elements/support.js';
import { addMarkup, difference, expectColor, FRONT, mount, pictureOf, readPicture } from '../helpers.js';
import { until } from '../tools/until.js';
import { glb, SQUARE } from './files.js';
import { blobUrl, picture, seeded } from './support.js';

const realCreate = createImageBitmap;
const realMatch = matchMedia;
const SMALL = 'style="width: 80px; height: 80px"';

/** A PNG of random cells, with detail at every level. `paint` gives a cell's colour from three random bytes. */
async function noise(side, paint = (...rgb) => rgb) {
  const random = seeded(side);
  const context = new OffscreenCanvas(side, side).getContext('2d');
  context.imageSmoothingEnabled = false;
  for (const cells of [16, 64, 256]) {
    const layer = new ImageData(cells, cells);
    for (let at = 0; at < cells ** 2; at++)
      layer.data.set([...paint(...[0, 0, 0].map(() => random() * 255)), 255], at * 4);
    const bitmap = await realCreate(layer);
    // The finest layer is repeated, so that each of its cells is one texel.
    const size = cells === 256 ? 256 : side;
    for (let x = 0; x < side; x += size)
      for (let y = 0; y < side; y += size) context.drawImage(bitmap, x, y, size, size);
    context.globalAlpha = 0.5;
  }
  return new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
}

const colored = (baseColorTexture) => ({ pbrMetallicRoughness: { baseColorTexture } });
const scaledUvs = (file, scale) => ({
  TEXCOORD_0: file.accessor(
    SQUARE.uvs.map((uv) => uv * scale),
    'VEC2',
  ),
});
const meshOf = (build) => `<effect-mesh src="${blobUrl(glb(build))}"></effect-mesh>`;
const texturesOf = ({ scene }) => [...scene.list.refs.imageTextures];
const sidesOf = (scene) => texturesOf(scene).map(({ width }) => width);

async function show(content, attributes = '') {
  const scene = await mount(content, `${attributes} ${SMALL}`);
  await scene.settled();
  return scene;
}

/** Gives its textures all their levels and channels for good, as a shader's own sampler would. */
async function unbound(scene) {
  for (const texture of texturesOf(scene)) {
    texture.readers.add('');
    await texture.load(0);
  }
  await scene.settled();
}

async function expectAsInFull(scene, tolerance) {
  const streamed = await pictureOf(scene);
  await unbound(scene);
  expect(texturesOf(scene).every(({ width, image, isPacked }) => width === image.width && !isPacked)).to.equal(true);
  expect(difference(streamed, await pictureOf(scene), tolerance)).to.equal(0);
}

function printOf(scene) {
  dispatchEvent(new Event('beforeprint'));
  const printed = scene.shadowRoot.querySelector('#printed');
  const pixels = printed.getContext('2d').getImageData(0, 0, printed.width, printed.height);
  dispatchEvent(new Event('afterprint'));
  return pixels;
}

describe('a large texture', () => {
  let png, square;
  before(async () => {
    png = await noise(1024);
    square = () => meshOf((file) => file.square({ material: colored(file.texture(png)) }));
  });
  afterEach(() => Object.assign(window, { createImageBitmap: realCreate, matchMedia: realMatch }));

  it('leaves no bitmap open once it is on the GPU, and the page idle', async () => {
    const bitmaps = [];
    window.createImageBitmap = (...args) => realCreate(...args).then((bitmap) => (bitmaps.push(bitmap), bitmap));
    const scene = await show(`${square()}<effect-mesh shape="box" texture="${blobUrl(png)}"></effect-mesh>`);
    expect(bitmaps.length).to.be.at.least(2);
    expect(bitmaps.filter(({ width }) => width)).to.eql([]);
    await expectIdle(scene);
  });

  it('has only the levels that its pixels read, also on paper', async () => {
    // The square is 60 pixels wide, and twice that on paper.
    const scene = await show(square());
    expect(sidesOf(scene)).to.eql([128]);
    const printed = printOf(scene);
    await expectAsInFull(scene);
    expect(difference(printed, printOf(scene))).to.equal(0);
  });

  const scaled = (scale) => ({ extensions: { KHR_texture_transform: { scale: [scale, scale] } } });
  const cases = {
    'as a corner of an atlas': [
      512,
      (file) => file.square({ attributes: scaledUvs(file, 0.25), material: colored(file.texture(png)) }),
    ],
    'magnified by its transform': [256, (file) => file.square({ material: colored(file.texture(png, scaled(0.5))) })],
    'tiled, on a large slanting floor': [
      256,
      (file) =>
        file.square({
          attributes: scaledUvs(file, 4),
          material: colored(file.texture(png)),
          node: { scale: [3, 3, 3], rotation: [-Math.SQRT1_2 * 0.8, 0, 0, Math.sqrt(0.68)] },
        }),
    ],
    'shared by a dense part and a sparse one': [
      512,
      (file) => {
        file.square({ attributes: scaledUvs(file, 3), material: colored(file.texture(png)) });
        const node = { scale: [0.5, 0.5, 0.5], translation: [0.5, 0, 0.01] };
        file.square({ attributes: scaledUvs(file, 0.125), primitive: { material: 0 }, node });
      },
    ],
  };
  for (const [name, [side, build]] of Object.entries(cases)) {
    it(`looks the same ${name}`, async () => {
      const scene = await show(meshOf(build));
      expect(sidesOf(scene)).to.eql([side]);
      await expectAsInFull(scene);
    });
  }

  it('counts two large triangles among very many small ones', async () => {
    const scene = await show(
      meshOf((file) => {
        const speck = [0, 0, 0.01, 1e-4, 0, 0.01, 0, 1e-4, 0.01];
        const indices = Uint16Array.from({ length: 600_000 }, (_, at) => 4 + (at % 3));
        indices.set(SQUARE.indices, 3003);
        const attributes = {
          POSITION: file.accessor([...SQUARE.positions, ...speck], 'VEC3'),
          TEXCOORD_0: file.accessor([...SQUARE.uvs.map((uv) => uv / 4), 0, 0, 1, 0, 0, 1], 'VEC2'),
        };
        file.show({ attributes, indices: file.accessor(indices, 'SCALAR') }, { material: colored(file.texture(png)) });
      }),
    );
    expect(sidesOf(scene)).to.eql([512]);
  });

  it('keeps every level under a hook that moves its UVs', async () => {
    const hook = '<script type="x-shader">void uv(inout Surface s) { s.uv *= 0.01; }</script>';
    expect(sidesOf(await show(`<shader-effect>${hook}${square()}</shader-effect>`))).to.eql([1024]);
  });

  it('gets finer levels as the camera closes in, though nothing waits for them', async () => {
    const scene = await show(square());
    scene.fov = 4;
    await until(() => sidesOf(scene)[0] === 1024);
    await scene.settled();
    scene.fov = 90;
    await scene.settled();
    expect(sidesOf(scene)).to.eql([128]);
  });

  it('gets them for a larger still, and gives them back', async () => {
    const scene = await show(square());
    const still = async () => readPicture(await scene.toBlob({ width: 640 }));
    const streamed = await still();
    await scene.settled();
    expect(sidesOf(scene)[0]).to.be.at.most(256);
    await unbound(scene);
    expect(difference(streamed, await still())).to.equal(0);
  });

  it('has them from the first frame of a larger video', async () => {
    const scene = await show(square());
    const sides = [];
    const onprogress = () => sides.push(...sidesOf(scene));
    await scene.toVideo({ type: 'image/gif', width: 400, seconds: 0.2, fps: 10, onprogress });
    // The square is 300 pixels wide.
    expect(sides).to.eql([512, 512]);
  });

  /** A scene that has its model but is never on screen, once its image has stopped waiting to be drawn. */
  async function unseen(pointer) {
    window.matchMedia = (query) => realMatch(query.replace('(pointer: fine)', pointer === 'fine' ? 'all' : 'not all'));
    const markup = `<effect-scene loading="eager" fov="4" ${FRONT} ${SMALL}>${square()}</effect-scene>`;
    const hidden = addMarkup(`<div style="height: 3000px"></div>${markup}`).lastChild;
    await hidden.settled();
    const { image } = hidden.scene.assets[0].value.nodes[0].mesh.primitives[0].material.baseMap;
    await until(() => !image.decoding);
    return [hidden, image];
  }

  it('is printed in full from a computer, though it has never been on screen', async () => {
    const [hidden] = await unseen('fine');
    const first = printOf(hidden);
    await unbound(hidden);
    expect(difference(first, printOf(hidden))).to.equal(0);
  });

  it('is printed from a small copy on a phone if it has never been on screen, and captured in full', async () => {
    const [hidden, image] = await unseen('coarse');
    expect(image.atHand.width).to.equal(512);
    const first = printOf(hidden);
    const captured = await pictureOf(hidden);
    expect(difference(first, printOf(hidden), 80)).to.equal(0);
    await unbound(hidden);
    expect(difference(captured, await pictureOf(hidden))).to.equal(0);
  });

  it('keeps only the channels that a normal, roughness or occlusion map is read for', async () => {
    const [normals, surface] = await Promise.all([
      noise(1024, (x, y) => [64 + x / 2, 64 + y / 2, 230]),
      noise(1024, (_, roughness, metal) => [0, 128 + roughness / 2, metal]),
    ]);
    const scene = await show(
      meshOf((file) =>
        file.square({
          material: {
            normalTexture: file.texture(normals),
            occlusionTexture: file.texture(png),
            pbrMetallicRoughness: { metallicRoughnessTexture: file.texture(surface) },
          },
        }),
      ),
      'shading="pbr"',
    );
    expect(texturesOf(scene).map(({ format }) => format)).to.have.members(['r8', 'rg8', 'rg8']);
    await expectAsInFull(scene, 3);
  });

  it('keeps all three of a steep normal map', async () => {
    const normals = await noise(1024, (x, y, z) => [x, y, 128 + z / 2]);
    const scene = await show(
      meshOf((file) => file.square({ material: { normalTexture: file.texture(normals) } })),
      'shading="lambert"',
    );
    expect(texturesOf(scene).map(({ format }) => format)).to.eql(['rgba8']);
    await expectAsInFull(scene);
  });

  it('gives way to those on screen when the page is over its budget', async () => {
    // In full, each takes 5.6 MB.
    const close = 'fov="4" texture-budget="7"';
    const first = await show(square(), close);
    expect(sidesOf(first)).to.eql([1024]);
    addMarkup('<div style="height: 3000px"></div>');
    const second = addMarkup(`<effect-scene ${close} ${FRONT} ${SMALL}>${square()}</effect-scene>`).firstChild;
    for (const [shown, other] of [
      [second, first],
      [first, second],
    ]) {
      shown.scrollIntoView();
      await until(() => shown.scene.visible && !other.scene.visible);
      await shown.settled();
      expect([sidesOf(shown), sidesOf(other)]).to.eql([[1024], [512]]);
    }
  });

  it('has its exact texels to the last row, with or without alpha', async () => {
    const side = 2100;
    const magnified = { sampler: { magFilter: 9728, minFilter: 9728 } };
    for (const channels of [3, 4]) {
      const data = new Uint8Array(side ** 2 * channels);
      for (let y = 0; y < side; y++) data.set([y % 2 ? 200 : 20, y >> 4, 77], (y * side + 1050) * channels);
      const strips = encode({ width: side, height: side, channels, data }, { zlib: { level: 1 } });
      const uvs = SQUARE.uvs.map((uv, at) => (at % 2 ? 2098 + uv * 2 : 1050 + uv) / side);
      const scene = await show(
        meshOf((file) => {
          const attributes = { TEXCOORD_0: file.accessor(uvs, 'VEC2') };
          file.square({ attributes, material: colored(file.texture(strips, magnified)) });
        }),
      );
      const { pixel } = await pictureOf(scene);
      expectColor(pixel(40, 30), [20, 131, 77]);
      expectColor(pixel(40, 50), [200, 131, 77]);
    }
  });

  it('is scaled down whole if it is an oversized JPEG', async () => {
    // Its last fifth lies past 4096 pixels.
    const wide = await picture([['red', 'red', 'red', 'red', 'blue']], { type: 'image/jpeg', cell: 1024 });
    const scene = await show(meshOf((file) => file.square({ material: colored(file.texture(wide)) })));
    expectColor((await pictureOf(scene)).pixel(65, 40), [0, 0, 255], 4);
  });

  it('is decoded again after a lost context', async () => {
    const scene = await show(square());
    const before = await pictureOf(scene);
    const old = currentGpu();
    const losing = old.gl.getExtension('WEBGL_lose_context');
    const lost = new Promise((resolve) => old.canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)));
    losing.loseContext();
    await lost;
    losing.restoreContext();
    await until(() => currentGpu() && imageTexturesOf(currentGpu()).size);
    expect(difference(await pictureOf(scene), before)).to.equal(0);
    expect(sidesOf(scene)).to.eql([128]);
  });

  it('stays as it is if it cannot be decoded again', async () => {
    const scene = await show(square());
    const { center } = await pictureOf(scene);
    window.createImageBitmap = () => Promise.reject(new Error('Out of memory.'));
    scene.fov = 4;
    await scene.settled();
    window.createImageBitmap = realCreate;
    expect(sidesOf(scene)).to.eql([128]);
    expectColor((await pictureOf(scene)).center, center, 30);
  });
});
