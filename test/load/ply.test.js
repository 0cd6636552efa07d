import { expect } from '@open-wc/testing';
import { draw, expectColor } from '../helpers.js';
import { damageBytes, damageText, expectSoundOrRefused } from './damage.js';
import { CORNERS, ply, PLY_FORMATS, plySquare, QUAD, XYZ } from './ply-file.js';
import {
  blobUrl,
  cornersOf,
  failure,
  firstPrimitive,
  load,
  loadUrl,
  picture,
  rounded,
  seeded,
  serveFiles,
} from './support.js';

const read = (body) => loadUrl(blobUrl(body));
const geometryOf = async (body) => firstPrimitive(await read(body)).geometry;
const show = (url) => draw(`<effect-mesh src="${url}"></effect-mesh>`);
const SQUARE_CORNERS = [0, 1, 2, 0, 2, 3].map((index) => QUAD[index]);

describe('PLY', () => {
  it('gives back any mesh, whatever its encoding, types and order of properties', async () => {
    const random = seeded(5);
    const below = (count) => Math.floor(random() * count);
    const pick = (list) => list[below(list.length)];
    for (let round = 0; round < 60; round++) {
      const names = ['x', 'y', 'z', 'heat', 'junk']
        .map((name) => [random(), name])
        .sort((a, b) => a[0] - b[0])
        .map(([, name]) => name);
      const properties = names.map(
        (name) =>
          `${name === 'junk' ? 'list ushort ' : ''}${pick(['char', 'short', 'int', 'float', 'double'])} ${name}`,
      );
      const points = Array.from({ length: 3 + below(20) }, () =>
        Object.fromEntries(names.map((name) => [name, name === 'junk' ? Array(below(4)).fill(1) : below(200) - 100])),
      );
      const faces = Array.from({ length: 1 + below(20) }, () => [0, 0, 0].map(() => below(points.length)));
      const elements = {
        camera: ['float focal, uchar on', [[1.5, 1]]],
        vertex: [properties.join(', '), points.map((point) => names.map((name) => point[name]))],
        face: [
          `list ${pick(['uchar', 'int'])} ${pick(['uchar', 'ushort', 'uint'])} vertex_index, short flags`,
          faces.map((face) => [face, -3]),
        ],
      };
      const geometry = await geometryOf(ply(elements, pick(PLY_FORMATS)));
      const used = faces.flat().map((index) => points[index]);
      expect(cornersOf(geometry), `round ${round}`).to.eql(used.map(({ x, y, z }) => [x, y, z]));
      expect(cornersOf(geometry, '_heat').flat()).to.eql(used.map(({ heat }) => heat));
    }
  });

  for (const [how, change] of Object.entries({
    'Windows line ends': (text) => text.replaceAll('\n', '\r\n'),
    'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
    'a byte-order mark': (text) => `\ufeff${text}`,
    'blank lines and tabs': (text) => text.replaceAll('\n', ' \n\n').replaceAll(' ', '\t'),
    'no last line end': (text) => text.trim(),
    'comments among the data': (text) => text.replace('end_header\n', '$&comment é\n'),
    'decimal commas': (text) => text.replaceAll('-1', '-1,0'),
    capitals: (text) => text.toUpperCase(),
  })) {
    it(`reads text with ${how}`, async () => {
      const model = await read(change(ply(plySquare())));
      expect([cornersOf(firstPrimitive(model).geometry), model.warnings]).to.eql([SQUARE_CORNERS, []]);
    });
  }

  it('reads a long binary file in which a few faces have more corners', async () => {
    const faces = Array.from({ length: 10_000 }, (_, at) => [
      at === 5000 ? [0, 1, 2, 3] : [at % 4, (at + 1) % 4, (at + 2) % 4],
    ]);
    const { indices } = await geometryOf(ply({ vertex: [XYZ, QUAD], face: [CORNERS, faces] }, PLY_FORMATS[1]));
    expect(indices.join()).to.equal(faces.map(([face]) => (face.length > 3 ? [0, 1, 2, 0, 2, 3] : face)).join());
  });

  it('cuts a concave face without covering its notch', async () => {
    const arrow = [
      [0, 0, 0],
      [2, 1, 0],
      [4, 0, 0],
      [2, 4, 0],
    ];
    const corners = cornersOf(await geometryOf(ply({ vertex: [XYZ, arrow], face: [CORNERS, [[[0, 1, 2, 3]]]] })));
    const area = ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    expect([area(corners.slice(0, 3)), area(corners.slice(3))]).to.eql([3, 3]);
  });

  it('reads strips, edges and bare points', async () => {
    const vertex = [XYZ, QUAD];
    const strips = await geometryOf(
      ply({ vertex, tristrips: ['list int int vertex_indices', [[[0, 1, 3, 2, -1, 1, 2, 3]]]] }),
    );
    expect([...strips.indices]).to.eql([0, 1, 3, 3, 1, 2, 1, 2, 3]);
    const lines = await geometryOf(ply({ vertex, edge: ['int vertex1, int vertex2', [[0, 2]]] }));
    expect([lines.mode, ...lines.indices]).to.eql([1, 0, 2]);
    const points = await geometryOf(ply({ vertex: [XYZ, [...QUAD, [NaN, 0, 0]]], face: [CORNERS, []] }));
    expect([points.mode, cornersOf(points)]).to.eql([0, QUAD]);
  });

  it('keeps the precision of map coordinates', async () => {
    const model = await read(
      ply(
        {
          vertex: [
            'double x, double y, double z',
            [
              [5e6, 0, 0],
              [5e6 + 0.002, 0, 0],
            ],
          ],
        },
        PLY_FORMATS[1],
      ),
    );
    expect(rounded(firstPrimitive(model).geometry.vertices.position.array)).to.eql([-0.001, 0, 0, 0.001, 0, 0]);
    expect(model.nodes[0].translation[0]).to.be.closeTo(5e6 + 0.001, 1e-8);
  });

  for (const [type, white] of [
    ['uchar', 255],
    ['ushort', 65535],
    ['float', 1],
    ['float', 255],
  ]) {
    it(`shows ${type} colours up to ${white} as sRGB`, async () => {
      const square = plySquare(`${type} red, ${type} green, ${type} blue, uchar alpha`, () => [
        white,
        white * 0.4,
        0,
        0,
      ]);
      expectColor((await show(blobUrl(ply(square, PLY_FORMATS[2])))).center, [255, 102, 0]);
    });
  }

  it('shows the colours of faces', async () => {
    const face = [
      `${CORNERS}, uchar red, uchar green, uchar blue`,
      [
        [[0, 1, 2], 255, 0, 0],
        [[0, 2, 3], 0, 0, 200],
      ],
    ];
    const shown = await show(blobUrl(ply({ vertex: [XYZ, QUAD], face })));
    expectColor(shown.at(0.5, -0.5), [255, 0, 0]);
    expectColor(shown.at(-0.5, 0.5), [0, 0, 200]);
  });

  it("shows MeshLab's texture the right way up, and warns if it is missing", async () => {
    const face = [
      `${CORNERS}, list uchar float texcoord`,
      [
        [
          [0, 1, 2, 3],
          [0, 0, 1, 0, 1, 1, 0, 1],
        ],
      ],
    ];
    for (const elements of [
      { vertex: [XYZ, QUAD], face },
      plySquare('float s, float t', (x, y) => [(x + 1) / 2, (y + 1) / 2]),
    ]) {
      const file = ply(elements, 'ascii', ['TextureFile My Scan.png']);
      const shown = await show(await serveFiles({ 'a.ply': file, 'My Scan.png': await picture([['red'], ['blue']]) }));
      expectColor(shown.at(0, 0.5), [255, 0, 0]);
      expectColor(shown.at(0, -0.5), [0, 0, 255]);
      expect((await load(file, 'a.ply')).warnings.join()).to.match(/Texture left out.*404/);
    }
  });

  it('leaves out a face with a missing vertex, and says so', async () => {
    const model = await read(ply({ vertex: [XYZ, QUAD], face: [CORNERS, [[[0, 1, 2]], [[0, 1, 9]]]] }));
    expect([...firstPrimitive(model).geometry.indices]).to.eql([0, 1, 2]);
    expect(model.warnings.join()).to.include('vertex 9, and the last is 3');
  });

  const text = ply(plySquare());
  for (const [body, message] of [
    [text.replace('vertex 4', 'vertex 4000000000'), /4,000,000,000 vertices, over the limit/],
    [text.replace('vertex 4', 'vertex 20000000'), /cut off.*20,000,000 "vertex" rows/],
    [text.replace('float y', 'real y'), /line 5 \("property real y"\) has an unknown type/],
    [text.replace('1 1 0', '1 1'), /line 12 .* fewer numbers/],
    [text.replace('4 0 1', '4000000000 0 1'), /line 14 .* length of a list/],
    [text.slice(0, 60), /no "end_header"/],
    [text.replace('float z', 'float w'), /no x, y and z/],
    [ply(plySquare(), PLY_FORMATS[1]).slice(0, -2), /cut off/],
  ]) {
    it(`refuses a file with ${message}`, async () => expect(await failure(read(body))).to.match(message));
  }

  it('survives any damage', async () => {
    const random = seeded(11);
    const elements = plySquare('float nx, float ny, float nz, uchar red, uchar green, uchar blue', () => [
      0, 0, 1, 9, 9, 9,
    ]);
    const face = [
      `${CORNERS}, list uchar float texcoord`,
      [
        [
          [0, 1, 2],
          [0, 0, 1, 0, 1, 1],
        ],
        [
          [0, 2, 3],
          [0, 0, 1, 1, 0, 1],
        ],
      ],
    ];
    for (let round = 0; round < 150; round++) {
      const file = round % 2 ? elements : { ...elements, face };
      await expectSoundOrRefused(damageText(ply(file), random), `text ${round}`);
      await expectSoundOrRefused(damageBytes(ply(file, PLY_FORMATS[1]), random), `binary ${round}`);
    }
  });
});
