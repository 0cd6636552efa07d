import { expect } from '@open-wc/testing';
import { currentGpu } from '../../src/gl/context.ts';
import {
  countCalls,
  DRAW_CALLS,
  expectColor,
  frames,
  FRONT,
  glCalls,
  addMarkup,
  mount,
  pictureOf,
  quadrants,
} from '../helpers.js';
import { glb, ktx2 } from './files.js';
import { blobUrl, picture, trickle } from './support.js';
import { until } from '../tools/until.js';

const realFetch = fetch;
const GL = WebGL2RenderingContext.prototype;
const { clientWaitSync, getExtension, texSubImage2D } = GL;

const textured = (image, options) =>
  glb((file) =>
    file.square({ material: { pbrMetallicRoughness: { baseColorTexture: file.texture(image, options) } } }),
  );

describe('getting the GPU ready', () => {
  afterEach(() => {
    window.fetch = realFetch;
    delete navigator.userAgent;
    Object.assign(GL, { clientWaitSync, getExtension, texSubImage2D });
  });

  it('compiles and uploads while the file downloads, and does neither again', async () => {
    const [red, blue] = [await picture([['red']]), await picture([['blue']])];
    const file = glb((gltf) => {
      const material = { pbrMetallicRoughness: { baseColorTexture: gltf.texture(red) } };
      gltf.square({ material });
      gltf.json.materials[0].emissiveTexture = gltf.texture(blue);
    });
    const { url, release } = trickle(file, 20);
    const scene = addMarkup(`<effect-scene ${FRONT} width="200" height="200"><effect-mesh src="${url}">`).querySelector(
      'effect-scene',
    );
    let isReady = false;
    scene.addEventListener('effect-ready', () => (isReady = true));
    const uploads = await countCalls(['texStorage2D'], async () => {
      await until(() => scene.scene.list?.programs.length && !scene.scene.isDeferred);
      expect(isReady).to.equal(false);
    });
    expect(uploads).to.equal(1);
    const later = await countCalls(['createProgram', 'createBuffer', 'texStorage2D'], () => {
      release();
      return scene.settled();
    });
    expect([later, isReady]).to.eql([1, true]);
    expectColor((await pictureOf(scene)).center, [255, 0, 0]);
  });

  it('uploads a picture before its model’s geometry has come, and not again', async () => {
    const { url, release } = trickle(textured(await picture([['red']])), 8);
    const scene = addMarkup(`<effect-scene ${FRONT} width="200"><effect-mesh src="${url}">`).firstChild;
    const before = glCalls.texStorage2D ?? 0;
    await until(() => glCalls.texStorage2D > before);
    release();
    expect(await countCalls(['texStorage2D'], () => scene.settled())).to.equal(0);
    expectColor((await pictureOf(scene)).center, [255, 0, 0]);
  });

  it('draws nothing until a new program is ready, while stills and picks show the change', async () => {
    const scene = await mount('<effect-mesh shape="box" color="red"></effect-mesh>');
    GL.clientWaitSync = () => GL.TIMEOUT_EXPIRED;
    const draws = await countCalls([...DRAW_CALLS, 'clear'], () => {
      scene.innerHTML = '<height-gradient shape="box" up-color="blue" down-color="blue"></height-gradient>';
      return frames(3);
    });
    expect(draws).to.equal(0);
    const { left, top } = scene.getBoundingClientRect();
    const picking = scene.pick(left + 100, top + 100);
    dispatchEvent(new Event('beforeprint'));
    const printed = scene.shadowRoot.querySelector('#printed');
    const middle = printed.getContext('2d').getImageData(printed.width / 2, printed.height / 2, 1, 1).data;
    dispatchEvent(new Event('afterprint'));
    expect([...middle]).to.eql([0, 0, 255, 255]);
    GL.clientWaitSync = clientWaitSync;
    expect((await picking).element).to.equal(scene.firstElementChild);
  });

  it('uploads a large buffer in slices, all to the right place', async () => {
    const count = 400_000;
    const positions = new Float32Array(count * 3);
    positions.set([-1, -1, 0, 1, -1, 0, 0, 1, 0], (count - 3) * 3);
    const file = glb((gltf) => {
      gltf.square({ material: { pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] } } });
      Object.assign(gltf.json.meshes[0].primitives[0], {
        attributes: { POSITION: gltf.accessor(positions, 'VEC3') },
        indices: gltf.accessor(Uint32Array.of(count - 3, count - 2, count - 1), 'SCALAR'),
      });
    });
    const scene = await mount(`<effect-mesh src="${blobUrl(file)}"></effect-mesh>`);
    expectColor((await pictureOf(scene)).center, [0, 255, 0]);
  });

  for (const [how, userAgent, calls] of [
    ['in strips in Chromium', 'AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36', 17],
    ['whole in WebKit, which would copy all of it for each strip', 'AppleWebKit/605.1.15 CriOS/140.0 Safari/604.1', 1],
  ]) {
    it(`uploads a large picture ${how}`, async () => {
      let uploads = 0;
      Object.defineProperty(navigator, 'userAgent', { value: userAgent, configurable: true });
      GL.texSubImage2D = function (...args) {
        if (args.at(-1) instanceof ImageBitmap) uploads++;
        return texSubImage2D.apply(this, args);
      };
      const mesh = `<effect-mesh shape="box" scale="2 2 0.01" texture="${quadrants(2100)}"></effect-mesh>`;
      const { at } = await pictureOf(await mount(mesh));
      expect(uploads).to.equal(calls);
      expectColor(at(-0.5, 0.9), [255, 0, 0]);
      expectColor(at(0.5, 0.05), [0, 255, 0]);
      expectColor(at(-0.5, -0.05), [0, 0, 255]);
      expectColor(at(0.5, -0.97), [255, 255, 0]);
    });
  }

  const QUARTERS = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [30, 60, 200, 255],
    [128, 128, 128, 255],
  ];
  for (const family of ['bptc', 'astc', 'etc', 's3tc', 'none']) {
    it(`draws KTX2 in its colours on a GPU whose compressed formats are ${family}`, async () => {
      const offered = currentGpu()
        .gl.getSupportedExtensions()
        .filter((name) => name.includes(family));
      GL.getExtension = function (name) {
        return !/compress/.test(name) || offered.includes(name) ? getExtension.call(this, name) : null;
      };
      const file = textured(ktx2(QUARTERS, QUARTERS[3]), {
        extension: 'KHR_texture_basisu',
        sampler: { magFilter: 9728 },
      });
      const scene = await mount(`<effect-mesh src="${blobUrl(file)}" size="2"></effect-mesh>`);
      const { levels } = await scene.scene.items[0].material.baseMap.image.decode();
      expect(levels?.map(({ length }) => length)).to.eql(offered.length ? [64, 16] : undefined);
      const drawn = await pictureOf(scene);
      QUARTERS.forEach((color, at) =>
        expectColor(drawn.at(at % 2 ? 0.5 : -0.5, at < 2 ? 0.5 : -0.5), color.slice(0, 3), 5),
      );
    });
  }
});
