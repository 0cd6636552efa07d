import { expect } from '@open-wc/testing';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { addDracoSquare, glb, ktx2, packSquare } from './files.js';
import { cornersOf, dracoEncoder, failure, firstPrimitive, load, pixelOf, primitivesOf, rounded } from './support.js';

/** Encoders may reorder triangles and corners, so each corner is checked against its own UV. */
function expectSquare({ geometry }) {
  const uvs = cornersOf(geometry, 'uv0');
  expect(uvs).to.have.length(6);
  expect(new Set(uvs.map(String)).size).to.equal(4);
  expect(rounded(cornersOf(geometry).flat(), 2)).to.eql(
    rounded(
      uvs.flatMap(([u, v]) => [u * 2 - 1, 1 - v * 2, 0]),
      2,
    ),
  );
}

const QUARTERS = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [10, 20, 200, 255],
  [0, 0, 0, 0],
];
const withKtx2 = (image) =>
  glb((file) => file.square({ material: { normalTexture: file.texture(image, { extension: 'KHR_texture_basisu' }) } }));

describe('compressed glTF', () => {
  const RealWorker = Worker;
  let draco, running, started;
  before(async () => {
    draco = await dracoEncoder();
    await MeshoptEncoder.ready;
  });
  beforeEach(() => {
    running = started = 0;
    window.Worker = class extends RealWorker {
      constructor(...args) {
        super(...args);
        running++;
        this.addEventListener('message', () => started++, { once: true });
      }
      terminate() {
        running--;
        super.terminate();
      }
    };
  });
  afterEach(() => (window.Worker = RealWorker));

  it('decodes Draco in one worker, which then ends', async () => {
    const primitives = primitivesOf(await load(glb((file) => [1, 2, 3].map(() => addDracoSquare(file, draco)))));
    expect(primitives).to.have.length(3);
    primitives.forEach(expectSquare);
    expect({ started, running }).to.eql({ started: 1, running: 0 });
  });

  for (const extension of ['EXT_meshopt_compression', 'KHR_meshopt_compression']) {
    it(`decodes ${extension}`, async () => {
      expectSquare(
        firstPrimitive(await load(glb((file) => (file.square(), packSquare(file, MeshoptEncoder, extension))))),
      );
      expect({ started, running }).to.eql({ started: 1, running: 0 });
    });
  }

  it('decodes KTX2, top row first', async () => {
    const { image: picture } = firstPrimitive(await load(withKtx2(ktx2(QUARTERS)))).material.normalMap;
    expect(await Promise.all([0, 1, 2, 3].map((i) => pixelOf(picture, (i % 2) * 4, (i >> 1) * 4)))).to.eql(QUARTERS);
    expect(started).to.equal(1);
  });

  it('decodes in the page when workers are forbidden', async () => {
    window.Worker = function () {
      throw new DOMException('Forbidden', 'SecurityError');
    };
    expectSquare(firstPrimitive(await load(glb((file) => addDracoSquare(file, draco)))));
  });

  it('names damaged data, and decodes good data afterwards', async () => {
    const badDraco = glb((file) => (addDracoSquare(file, draco), file.bin.fill(255, 8)));
    expect(await failure(load(badDraco))).to.match(/model\.glb.*Draco data could not be decoded/);
    const badMeshopt = glb((file) => (file.square(), packSquare(file, MeshoptEncoder), file.bin.fill(7)));
    expect(await failure(load(badMeshopt))).to.match(/model\.glb.*meshopt data could not be decoded/);
    expect((await load(withKtx2(ktx2(QUARTERS).slice(0, 120)))).warnings[0]).to.contain('KTX2');
    expectSquare(firstPrimitive(await load(glb((file) => addDracoSquare(file, draco)))));
  });
});
