import { expect } from '@open-wc/testing';
import { binaryStl, concat, glb, Gltf, SQUARE_TRIANGLES, textStl } from './files.js';
import { expectSound } from './sound.js';
import { blobUrl, failure, load, loadUrl, seeded } from './support.js';

/** The square, after `spoil` has had its way with the JSON. */
const spoiled = (spoil) => glb((file) => (file.square(), spoil(file.json, file)));
const withBuffer = (uri) => {
  const file = new Gltf();
  file.square();
  return file.text(uri);
};

const instanced = (file, count) => {
  const attributes = { TRANSLATION: file.add('accessors', { type: 'VEC3', componentType: 5126, count }) };
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
};

const CASES = [
  ['an empty file', '', /is empty/],
  ['a share page', '\n<!DOCTYPE html><html><style>\n#a{}</style>', /HTML page/],
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n', /Git LFS pointer/],
  ['FBX', 'Kaydara FBX Binary  \0', /FBX.*export it as GLB/],
  ['a zip archive', 'PK\x03\x04', /zip/],
  ['a picture', concat(new Uint8Array([0x89]), 'PNG'), /an image, not a model/],
  ['prose', 'Access denied', /not a glTF or GLB file/],
  ['other JSON', '{"error": "expired"}', /JSON, but not glTF/],
  ['a cut-off GLB', glb().slice(0, -9), /cut off/],
  ['cut-off JSON', withBuffer().slice(0, 99), /cut off/],
  ['glTF 1.0', '{"asset": {"version": "1.0"}, "meshes": {}}', /glTF 1\.0/],
  ['GLB 1.0', concat('glTF', new Uint32Array([1, 20, 0, 0])), /glTF 1\.0/],
  ['a missing buffer', withBuffer('absent.bin'), /buffer 0 is missing.*absent\.bin.*404/],
  ['a short buffer', withBuffer('data:;base64,AAAA'), /cut off after 3 of 92 bytes/],
  ...['file:///a.bin', 'blob:a', 'javascript:0'].map((uri) => [
    `the URI ${uri}`,
    withBuffer(uri),
    /not a relative, http\(s\) or data URI/,
  ]),
  ['a required extension', spoiled((_, file) => file.require('ACME_magic')), /unsupported extension ACME_magic/],
  ['a mesh index out of range', spoiled((json) => (json.nodes[0].mesh = 7)), /mesh 7, which is out of range/],
  ['an accessor past its view', spoiled((json) => json.accessors[0].count++), /accessor 0 is out of range/],
  ['a view past its buffer', spoiled((json) => (json.bufferViews[2].byteLength = 99)), /buffer view 2 is out of range/],
  ['a NaN position', spoiled((_, file) => file.bin.fill(255, 0, 4)), /position is not a finite number/],
  ['no mesh', spoiled((json) => delete json.nodes[0].mesh), /no mesh/],
  [
    'too many vertices',
    spoiled((json) => (json.accessors[0].count = 4e9)),
    /4,000,000,000 vertices, over the limit of 30,000,000/,
  ],
  [
    'too much data',
    spoiled((json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 })),
    /bytes of geometry.*limit/,
  ],
  ['too many nodes', spoiled((json) => (json.nodes = Array(200_001).fill({}))), /200,001 nodes, over the limit/],
  ['too many instances', spoiled((_, file) => instanced(file, 4_000_001)), /instances, over the limit/],
  ['a cut-off text STL', textStl(SQUARE_TRIANGLES).slice(0, -30), /cut off/],
  ['a word for a number in STL', textStl([[0, 0, 'x', 1, 1, 1, 2, 2, 2]]), /line 4 \("vertex 0 0 x"\)/],
  ['an OBJ index out of range', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n', /index 4 is out of range/],
  ['an OBJ index of 0', 'v 0 0 0\nf 0 1 1\n', /line 2.*index 0/],
  ['a cut-off OBJ', 'v 0 0 0\nv 1 0', /line 2.*cut off/],
];

async function expectSoundOrExplained(body) {
  const model = await loadUrl(blobUrl(body)).catch(
    (error) =>
      void expect(error.message)
        .to.match(/^Could not load blob:\S+: \w/)
        .and.not.contain('crashed'),
  );
  if (model) expectSound(model);
}

describe('bad files', () => {
  for (const [name, body, cause] of CASES) {
    it(`names the file and the cause for ${name}`, async () => {
      expect(await failure(load(body, 'bad.glb')))
        .to.contain('/bad.glb: ')
        .and.match(cause);
    });
  }

  it('knows a cut-off binary STL, and a share page in place of one', async () => {
    expect(await failure(load(binaryStl(SQUARE_TRIANGLES).slice(0, -1), 'a.stl'))).to.contain('cut off after 1 of 2');
    expect(await failure(load(binaryStl(SQUARE_TRIANGLES).slice(0, -1), 'download'))).to.contain(
      'cut off after 1 of 2',
    );
    expect(await failure(load(`<html>${' '.repeat(99)}`, 'a.stl'))).to.contain('HTML page');
  });

  it('gives a sound model or an error, whatever bytes of a file are wrong or missing', async () => {
    const random = seeded(2);
    const obj =
      'v 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv .9 .2 0\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1 2/1 3/1 -1/1\nf 1//1 2//1 3//1\nl 1 2 3\n';
    for (const original of [glb(), binaryStl(SQUARE_TRIANGLES), textStl(SQUARE_TRIANGLES), obj]) {
      for (let run = 0; run < 80; run++) {
        const bytes = concat(original);
        const place = () => Math.floor(random() * bytes.length);
        bytes[place()] = run % 2 ? bytes[place()] : random() * 256;
        await expectSoundOrExplained(run % 4 ? bytes : bytes.subarray(0, place()));
      }
    }
  });
});
