import { expect } from '@open-wc/testing';
import { addressesOf } from '../../src/loaders/addresses.ts';
import { loadFile } from '../../src/loaders/download.ts';
import { STALL_SECONDS } from '../../src/loaders/stalls.ts';
import { addMarkup, FRONT, messages, mount } from '../helpers.js';
import { crossOrigin } from '../tools/client.js';
import { glb } from './files.js';
import { blobUrl, failure, firstPrimitive, picture, serveFiles } from './support.js';
import { until } from '../tools/until.js';

const { fetch, setTimeout } = window;
const { signal } = new AbortController();

afterEach(() => Object.assign(window, { fetch, setTimeout }));

/** Holds back the requests that match. `stall()` ends the present wait for a byte, without the time passing. */
function holdBack(pattern) {
  const network = { held: [] };
  window.fetch = async (url, options) => {
    if (pattern.test(url)) await new Promise((resolve) => network.held.push(resolve));
    return fetch(url, options);
  };
  window.setTimeout = (callback, delay) => {
    if (delay !== STALL_SECONDS * 1000) return setTimeout(callback, delay);
    network.stall = callback;
  };
  return network;
}

describe('a stalled file', () => {
  const textured = (uri) =>
    glb((file) => file.square({ material: { pbrMetallicRoughness: { baseColorTexture: file.texture(uri) } } }));
  const OBJ = 'mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n';
  const MTL = 'newmtl a\nmap_Kd a.png';
  const cases = {
    "a glTF file's picture": [{ 'a.glb': textured('a.png') }, /a\.png$/],
    "an MTL file's picture": [{ 'a.obj': OBJ, 'a.mtl': MTL }, /a\.png$/],
    'an MTL file': [{ 'a.obj': OBJ, 'a.mtl': MTL }, /a\.mtl$/],
  };
  for (const [name, [files, late]] of Object.entries(cases)) {
    it(`keeps no model waiting, and is used when it comes: ${name}`, async () => {
      const url = await serveFiles({ ...files, 'a.png': await picture([['red']]) });
      const network = holdBack(late);
      const page = addMarkup(`<effect-scene ${FRONT}><effect-mesh src="${url}"></effect-mesh></effect-scene>`);
      const scene = page.firstChild;
      const asset = scene.firstChild.node.files.src;
      await until(() => asset.value);
      expect(asset.state).to.equal('loading');

      network.stall();
      await scene.settled();
      expect(messages.join()).to.contain('has stalled');
      const { left, top, width, height } = scene.getBoundingClientRect();
      expect((await scene.pick(left + width / 2, top + height / 2))?.element.localName).to.equal('effect-mesh');
      expect(firstPrimitive(asset.value).material.baseMap?.image.width).to.equal(undefined);

      network.held[0]();
      await new Promise((resolve) => scene.addEventListener('effect-load', resolve));
      expect(firstPrimitive(asset.value).material.baseMap.image.width).to.equal(8);
    });
  }

  it('keeps no scene waiting for a texture attribute', async () => {
    const url = await serveFiles({ 'a.png': await picture([['red']]) });
    const network = holdBack(/a\.png$/);
    const mounting = mount(`<effect-mesh shape="plane" texture="${url}"></effect-mesh>`);
    await until(() => network.held.length);
    network.stall();
    await mounting;
    expect(messages.join()).to.contain('a.png has stalled');
  });
});

describe('many downloads', () => {
  it('wait their turn, which stalled ones give up', async () => {
    const url = blobUrl('abc');
    const network = holdBack(/^blob:/);
    const loads = Array.from({ length: 150 }, () => loadFile(url, signal, (bytes) => bytes.length));
    await until(() => network.held.length);
    expect(network.held.length).to.equal(100);
    network.stall();
    await until(() => network.held.length === 150);
    for (const release of network.held) release();
    expect(await Promise.all(loads)).to.eql(Array(150).fill(3));
  });
});

describe('crossorigin', () => {
  it("goes from the scene or an element to all its files, and a model's own", async () => {
    const files = { 'a.obj': 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', 'a.mtl': 'newmtl a' };
    const url = await serveFiles({ ...files, 'a.png': await picture([['red']]) });
    const requests = [];
    window.fetch = (url, options) => (
      requests.push(`${url.split('/').at(-1)} ${options.credentials}`),
      fetch(url, options)
    );
    const mesh = `<effect-mesh src="${url}" texture="${url.replace('.obj', '.png')}"></effect-mesh>`;
    const scene = await mount(mesh, 'crossorigin="use-credentials"');
    expect(requests.splice(0)).to.have.members(['a.obj include', 'a.mtl include', 'a.png include']);
    scene.firstElementChild.crossOrigin = '';
    await scene.settled();
    expect(requests).to.have.members(['a.obj same-origin', 'a.mtl same-origin', 'a.png same-origin']);
  });

  it('is named as the remedy, and so are the headers that it needs', async () => {
    const get = async (options, credentials) =>
      loadFile(crossOrigin(await serveFiles({ a: 'abc' }, options)), signal, (bytes) => bytes.length, { credentials });
    const open = { 'access-control-allow-origin': '*' };
    const shared = { 'access-control-allow-origin': location.origin, 'access-control-allow-credentials': 'true' };
    expect(await failure(get({ status: 403, headers: open }))).to.contain('add crossorigin="use-credentials"');
    expect(await failure(get({ headers: open }, 'include'))).to.contain('Access-Control-Allow-Credentials');
    expect(await get({ headers: shared }, 'include')).to.equal(3);
  });
});

describe("an app's own scheme", () => {
  it('is followed from a model that came by it, and from no other', async () => {
    expect(addressesOf('maps\\a.png', 'capacitor://localhost/m/a.gltf')).to.eql(['capacitor://localhost/m/maps/a.png']);
    expect(() => addressesOf('capacitor://localhost/a.png', location.href)).to.throw('can be followed');
  });
});

describe('a reader that crashes', () => {
  it('is not taken for a damaged file', async () => {
    const message = await failure(loadFile(blobUrl('abc'), signal, (bytes) => bytes.absent.length));
    expect(message)
      .to.match(/the reader crashed \(TypeError/)
      .and.not.contain('damaged');
  });
});
