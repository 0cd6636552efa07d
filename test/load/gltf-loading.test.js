import { expect } from '@open-wc/testing';
import { loadModel } from '../../src/loaders/load-model.ts';
import { STALL_SECONDS } from '../../src/loaders/stalls.ts';
import { layoutOf } from '../../src/model/layout.ts';
import { addDracoSquare, glb } from './files.js';
import {
  blobUrl,
  deferred,
  dracoEncoder,
  failure,
  firstPrimitive,
  loadUrl,
  picture,
  pixelOf,
  trickle,
} from './support.js';

const [realFetch, RealWorker] = [fetch, Worker];

/** Lets `answer` take the place of the server for a decoder's WebAssembly. It is given the count of requests. */
function interceptWasm(answer) {
  let requests = 0;
  window.fetch = (url, options) =>
    (/\.wasm/.test(url) && answer(++requests, options.signal)) || realFetch(url, options);
}

describe('loading glTF', () => {
  let red, draco;
  before(async () => {
    red = await picture([['red']]);
    const encoder = await dracoEncoder();
    draco = glb((file) => addDracoSquare(file, encoder));
  });
  afterEach(() => Object.assign(window, { fetch: realFetch, Worker: RealWorker }));

  it("shows a GLB's shape while its pictures still download", async () => {
    const file = glb((gltf) => {
      gltf.square({ primitive: { material: 0 } });
      gltf.add('materials', { emissiveFactor: [1, 1, 1], emissiveTexture: gltf.texture(red) });
    });
    const { url, release } = trickle(file, 20);
    const partial = deferred();
    const loading = loadModel(url, new AbortController().signal, { onPartial: partial.resolve });
    const [early] = layoutOf(await partial).parts;
    release();
    const [final] = layoutOf(await loading).parts;
    expect(early.geometry).to.equal(final.geometry);
    expect([early.material.emissiveMap.image, early.material.emissive]).to.eql([{ pending: 0 }, [0, 0, 0]]);
    expect([await pixelOf(final.material.emissiveMap.image), final.material.emissive]).to.eql([
      [255, 0, 0, 255],
      [1, 1, 1],
    ]);
  });

  it('fetches a decoder while its data still downloads', async () => {
    const asked = deferred();
    interceptWasm(() => asked.resolve());
    const { url, release } = trickle(draco, 20);
    const loading = loadUrl(url);
    await asked;
    release();
    expect(firstPrimitive(await loading).geometry.indices).to.have.length(6);
  });

  it('fetches a decoder again after a failure', async () => {
    interceptWasm(() => Promise.resolve(new Response('', { status: 503 })));
    expect(await failure(loadUrl(blobUrl(draco)))).to.match(/Draco decoder is missing.*\.wasm.*503/);
    window.fetch = realFetch;
    expect(firstPrimitive(await loadUrl(blobUrl(draco))).geometry.indices).to.have.length(6);
  });

  it('gives up on a stalled decoder as on a missing script, so that it is asked for again', async () => {
    const { setTimeout } = window;
    const hang = (signal) => new Promise((_, reject) => signal.addEventListener('abort', reject));
    interceptWasm((request, signal) => request === 1 && hang(signal));
    window.setTimeout = (callback, delay) => setTimeout(callback, delay === STALL_SECONDS * 1000 ? 200 : delay);
    const error = await loadUrl(blobUrl(draco)).catch((error) => error);
    window.setTimeout = setTimeout;
    expect([error.kind, /stalled/.test(error.message)]).to.eql(['script', true]);
    expect(firstPrimitive(await loadUrl(blobUrl(draco))).geometry.indices).to.have.length(6);
  });

  describe('a large file', () => {
    const large = (change) =>
      glb((file) => {
        file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'other' }] } };
        const extensions = { KHR_materials_variants: { mappings: [{ material: 0, variants: [0] }] } };
        file.square({ material: { normalTexture: file.texture(red) }, primitive: { extensions } });
        for (let at = 0; at < 20; at++) file.square({ node: { name: `Part ${at}`, translation: [at + 0.1, 0, 0] } });
        file.animate(1, 'scale', [0, 1], file.accessor([1, 1, 1, 2, NaN, 2], 'VEC3'));
        file.json.extras = ' '.repeat(400_000);
        change?.(file);
      });

    it('is read in a worker, and comes out as it does in a page that allows none', async () => {
      let replies = 0;
      window.Worker = class extends RealWorker {
        constructor(...args) {
          super(...args);
          this.addEventListener('message', () => replies++);
        }
      };
      // Each image has a decoder of its own, so it is compared by its pixel.
      const read = async () => {
        const layout = layoutOf(await loadUrl(blobUrl(large())));
        const map = layout.parts[0].variants.get('other').normalMap;
        map.image = await pixelOf(map.image);
        return layout;
      };
      const remote = await read();
      expect(replies).to.equal(3);
      window.Worker = undefined;
      expect(remote).to.eql(await read());

      const [textured, one, other] = remote.parts;
      expect(textured.variants.get('other').normalMap.image).to.eql([255, 0, 0, 255]);
      expect(one.merged).to.equal(other.merged);
      expect(one.geometry).to.equal(remote.model.nodes[1].mesh.primitives[0].geometry);
    });

    it('is refused with the same words', async () => {
      const loading = loadUrl(blobUrl(large((file) => file.require('ACME_magic'))));
      expect(await failure(loading)).to.contain('it requires the unsupported extension ACME_magic');
    });
  });
});
