import { expect } from '@open-wc/testing';
import { binaryStl, concat, Gltf, SQUARE_TRIANGLES, textStl } from './files.js';
import { expectSound } from './sound.js';
import {
  blobUrl,
  cornersOf,
  failure,
  firstPrimitive,
  load,
  loadUrl,
  picture,
  primitivesOf,
  rounded,
  seeded,
} from './support.js';

const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const [FIRST, SECOND] = SQUARE_TRIANGLES;
const read = (body) => loadUrl(blobUrl(body));
const numbersOf = (model) => primitivesOf(model).flatMap(({ geometry }) => cornersOf(geometry).flat());
/** One byte for each character. */
const latin = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const withLibrary = (obj, mtl, files) =>
  load(latin(`mtllib a.mtl\n${POINTS}${obj}\n`), 'a.obj', { 'a.mtl': latin(mtl), ...files });
const colorsOf = (model) => primitivesOf(model).map(({ material }) => rounded(material.baseColor.slice(0, 3)));
const [RED, BLUE] = [
  [1, 0, 0],
  [0, 0, 1],
];

describe('STL as exporters write it', () => {
  const clean = textStl(SQUARE_TRIANGLES, 'a');

  it('reads any spelling of the words around a facet, without a warning', async () => {
    const spellings = [
      clean.replace(/end(loop|facet|solid)/g, 'end $1'),
      clean.replace(/^.*loop\n/gm, ''),
      clean.replaceAll('endfacet\n', ''),
      clean.replaceAll('\n', ' '),
      clean.replace(/vertex.*/g, '$& # a solid facet'),
      clean.replaceAll(' -1', '-1.0D+00').replaceAll('vertex-', 'vertex -'),
      clean.replaceAll('normal 0 0 0', 'normal -1.#IND nan inf'),
    ];
    for (const text of spellings) {
      const model = await read(text);
      expect([numbersOf(model), model.nodes[0].name, model.warnings], text).to.eql([SQUARE_TRIANGLES.flat(), 'a', []]);
    }
  });

  it('takes a name that is padded like a binary header for text', async () => {
    const model = await read(textStl(SQUARE_TRIANGLES, 'a'.padEnd(80, '\0')));
    expect([model.nodes[0].name, numbersOf(model), model.warnings]).to.eql(['a', SQUARE_TRIANGLES.flat(), []]);
  });

  it('cuts a facet of four corners into triangles', async () => {
    const quad = textStl([FIRST]).replace(' endloop', 'vertex -1 1 0\n$&');
    expect(numbersOf(await read(quad))).to.eql(SQUARE_TRIANGLES.flat());
  });

  it('leaves out damaged facets, and says where the first is', async () => {
    const spoil = (value) => [...FIRST.slice(0, 8), value];
    const cases = [
      [textStl([spoil('nan'), SECOND, spoil('1.#INF')]), /line 6 \("vertex 1 1 nan"\).*and 1 more/],
      [textStl([FIRST, SECOND]).replace(/ +vertex.*\n/, ''), /line 6.*too few corners/],
      [binaryStl([spoil(NaN), SECOND]), /facet 1 is not a finite number/],
      [textStl([SECOND]).replace('endsolid', ''), /no "endsolid"/],
      [binaryStl([SECOND, FIRST]).slice(0, -50), /says 2 triangles and it holds 1/],
    ];
    for (const [body, warning] of cases) {
      const model = await read(body);
      expect(numbersOf(model)).to.eql(SECOND);
      expect(model.warnings.join()).to.match(warning);
    }
  });

  it("reads MeshLab's colours, in either of its schemes", async () => {
    const colorOf = async (header, attribute) =>
      firstPrimitive(await read(binaryStl([FIRST], { header, attribute }))).geometry.vertices.color?.array.slice(0, 3);
    for (const header of ['COLOR=\x7f\x7f\x7f MATERIAL=\x7f\x7f\x7f', 'COLOR=\xff\xff\xff\xff MATERIAL=AAAA']) {
      expect(await colorOf(header, 0)).to.equal(undefined);
      expect([...(await colorOf(header, 0x8000 | 31))]).to.eql([65535, 0, 0]);
    }
    expect([...(await colorOf('STL generated with VCG', 0x8000 | 31))]).to.eql([0, 0, 65535]);
    expect([...(await colorOf('COLOR=\0\xff\0\xff,MATERIAL=', 0x8000))]).to.eql([0, 65535, 0]);
    expect(await colorOf('some CAD program', 0xcdcd)).to.equal(undefined);
  });
});

describe('OBJ and MTL as exporters write them', () => {
  it('leaves out damaged vertices and faces, and keeps the numbers of the rest', async () => {
    const cases = [
      [`v nan 0 0\n${POINTS}f 1 2 3\nf 2 3 4\n`, /line 1 \("v nan 0 0"\)/],
      [`${POINTS}f 1 2 9\nf 1 2 3\n`, /index 9 is out of range/],
      [`${POINTS}f 0 1 2\r\nf 1 2 3\nf 1 2 -4\nf a b c\n`, /line 4.*index 0.*and 2 more/],
      [`${POINTS}vt 0 0\nf 1/1 2/1 3/7\n`, /index 7 is out of range: it has 1 UVs/],
    ];
    for (const [text, warning] of cases) {
      const model = await read(text);
      expect(numbersOf(model), text).to.eql([0, 0, 0, 1, 0, 0, 0, 1, 0]);
      expect(model.warnings.join()).to.match(warning);
    }
  });

  it('tells names apart by their bytes, in any encoding', async () => {
    const pairs = [
      ['\xea\xf0\xe0\xf1', '\xf1\xe8\xed\xfc'], // CP1251
      ['\xba\xec', '\xc0\xb6'], // GBK
      ['\x95\x5c', '\x94\x5c'], // Shift-JIS, where the second byte is a backslash
      ['\xc3\xa0', '\xc3\x85'], // UTF-8, where the second byte is a blank in Latin-1
    ];
    for (const [a, b] of pairs) {
      const obj = `o ${a}\nusemtl ${a}\nf 1 2 3\no ${b}\nusemtl ${b}\nf 1 2 3`;
      const model = await withLibrary(obj, `newmtl ${a}\nKd 1 0 0\nnewmtl ${b}\nKd 0 0 1\n`);
      expect([colorsOf(model), model.nodes.length, model.warnings]).to.eql([[RED, BLUE], 2, []]);
    }
  });

  it('names the encoding when a file cannot be found because of it', async () => {
    const { warnings } = await withLibrary('usemtl a\nf 1 2 3', 'newmtl a\nmap_Kd \xe4\xf3\xe1.png');
    expect(warnings.join()).to.match(/404.*encoding other than UTF-8/);
  });

  it('is not changed by any statement that it does not use', async () => {
    const idle = [
      '# Exported to C:\\models\\',
      'map_Ks C:\\tex\\',
      'map_Ka \\',
      'usemap off',
      'Ka 0 \\\n 0 0',
      'illum 2',
    ];
    for (const line of idle) {
      const pad = (text) => text.replace(/^/gm, `${line}\n`);
      const obj = pad('usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3');
      const model = await withLibrary(obj, pad('newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1'));
      expect([colorsOf(model), model.warnings], line).to.eql([[RED, BLUE], []]);
    }
  });

  it('continues a line after a backslash, but never into the next statement', async () => {
    const obj = 'usemtl \\\n a\nf 1 2 \\\n3\\\nusemtl b\nf 1 2 3';
    const model = await withLibrary(obj, 'newmtl a\nKd 1 \\\r\n 0 0\nmap_Kd C:\\tex\\\nnewmtl b\nKd 0 0 1 \\\n');
    expect([colorsOf(model), model.warnings]).to.eql([[RED, BLUE], []]);
  });

  it("joins no program's own statement to a name whose last byte is a backslash", async () => {
    const model = await withLibrary('usemtl \x83\\\nf 1 2 3', 'newmtl \x83\\\nKm 0.5\nKd 1 0 0');
    expect([colorsOf(model), model.warnings]).to.eql([[RED], []]);
  });

  it('knows a comment after a name from a number in one', async () => {
    const mtl = 'newmtl Blue # the lid\nKd 0 0 1\nnewmtl Mat #1\nKd 0 0 1\nnewmtl Mat #2\nKd 1 0 0';
    const uses = ['Blue', 'Blue # cap', 'blue #cap', 'Mat #1', 'Mat #2 # note', 'Mat_#2', 'Mat #3'];
    const model = await withLibrary(`o Lid # top\n${uses.map((name) => `usemtl ${name}\nf 1 2 3`).join('\n')}`, mtl);
    expect(colorsOf(model)).to.eql([BLUE, BLUE, BLUE, BLUE, RED, RED, [0.64, 0.64, 0.64]]);
    expect([model.nodes[0].name, primitivesOf(model)[1].material.name]).to.eql(['Lid', 'Blue']);
  });

  it('takes no NUL that pads a name for part of it', async () => {
    const model = await withLibrary('usemtl Red\0\0\nf 1 2 3', 'newmtl Red\0\nKd 1 0 0\0\nnewmtl Blue\nKd 0 0 1');
    expect(colorsOf(model)).to.eql([RED]);
  });

  it('gives a sound model, whatever bytes of its MTL file are wrong or missing', async () => {
    const random = seeded(3);
    const mtl =
      'newmtl a # b\nKd 1 .5 0\nKe 1\nNs 10\nd -halo .5\nTr 0\nPr 1e0\nmap_Kd -s 2 2 -o 1 data:,\\\nbump -bm 2';
    for (let run = 0; run < 80; run++) {
      const bytes = latin(mtl);
      const place = () => Math.floor(random() * bytes.length);
      for (let slip = 0; slip < 3; slip++) bytes[place()] = run % 2 ? bytes[place()] : random() * 256;
      const library = `data:;base64,${btoa(String.fromCharCode(...bytes.subarray(0, run % 4 ? undefined : place())))}`;
      const model = await read(`mtllib ${library}\n${POINTS}usemtl a\nf 1 2 3\n`);
      expectSound(model);
      expect(model.warnings.join()).not.to.contain('crashed');
    }
  });

  it('uses the only material of a library when the file names none', async () => {
    expect(colorsOf(await withLibrary('f 1 2 3', 'newmtl a\nKd 1 0 0'))).to.eql([RED]);
    expect(colorsOf(await withLibrary('f 1 2 3', 'newmtl a\nKd 1 0 0\nnewmtl b'))).to.eql([[0.64, 0.64, 0.64]]);
  });

  it("reads Blender's colours as linear, and its Ns as its roughness", async () => {
    for (const header of ["# Blender MTL File: 'None'", "\xef\xbb\xbf# Blender 4.1.0 MTL File: 'a.blend'"]) {
      const model = await withLibrary('f 1 2 3', `${header}\nnewmtl a\nNs 250\nKd 0.8 0.2 0.05\nKe 0.5 0 0`);
      const { baseColor, emissive, roughness } = firstPrimitive(model).material;
      expect([...baseColor, ...emissive, roughness]).to.eql([0.8, 0.2, 0.05, 1, 0.5, 0, 0, 0.5]);
    }
  });

  it('finds a picture whatever its name holds, and whatever follows it', async () => {
    const png = await picture([['red']]);
    for (const name of ['a #1.png', '100%.png', 'why?.png', 'a%20b.png', '-side view.png', 'a+b&c.png', 'a # b.png']) {
      const files = { [encodeURIComponent(name)]: png };
      const model = await withLibrary('f 1 2 3', `newmtl a\nmap_Kd ${name} -s 2 2 # note`, files);
      expect([firstPrimitive(model).material.baseMap?.transform[0], model.warnings], name).to.eql([2, []]);
    }
  });
});

describe('paths that a glTF exporter left unescaped', () => {
  it('are found', async () => {
    const file = new Gltf();
    file.square();
    for (const path of ['a #1.bin', '100%.bin', 'why?.bin', 'a%20b.bin', 'data\\a.bin']) {
      const stored = path.split('\\').map(encodeURIComponent).join('/');
      const model = await load(file.text(path), 'a.gltf', { [stored]: file.bin });
      expect(numbersOf(model), path).to.eql(SQUARE_TRIANGLES.flat());
    }
  });
});

describe('map coordinates', () => {
  const places = [
    [512000.123, 5403000.456, 312.789],
    [-2712000.321, 9403000.654, 12.5],
  ];
  const triangles = places.map((place) => FIRST.map((value, i) => place[i % 3] + value / 7));
  const vertices = (corners) => [0, 3, 6].map((i) => `v ${corners.slice(i, i + 3).join(' ')}\n`).join('');
  const files = {
    'STL solids': triangles.map((triangle) => textStl([triangle])).join(''),
    'OBJ objects': triangles.map((triangle, i) => `o ${i}\n${vertices(triangle)}f -3 -2 -1\n`).join(''),
    'an OBJ object and its group': triangles.map((each, i) => `${'og'[i]} a\n${vertices(each)}f -3 -2 -1\n`).join(''),
  };
  for (const [name, text] of Object.entries(files)) {
    it(`keep a micrometre in far-apart ${name}`, async () => {
      const { nodes } = await read(text);
      const offset = (node, axis) => (node ? node.translation[axis] + offset(nodes[node.parent], axis) : 0);
      triangles.forEach((triangle, index) => {
        const stored = numbersOf({ nodes: [nodes[index]] });
        triangle.forEach((value, i) => expect(stored[i] + offset(nodes[index], i % 3)).to.be.closeTo(value, 1e-6));
      });
    });
  }
});

describe('a file with nothing sound in it', () => {
  it('is refused for its first flaw', async () => {
    expect(await failure(read(concat(POINTS, 'f 1 2 x\n')))).to.match(/line 4 \("f 1 2 x"\)/);
  });
});
