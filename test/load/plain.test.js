import { expect } from '@open-wc/testing';
import { binaryStl, concat, SQUARE_TRIANGLES, textStl } from './files.js';
import {
  blobUrl,
  cornersOf,
  firstPrimitive,
  load,
  loadUrl,
  picture,
  pixelOf,
  primitivesOf,
  rounded,
  seeded,
} from './support.js';

const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const geometryOf = async (text) => firstPrimitive(await loadUrl(blobUrl(text))).geometry;
const withMaterial = (mtl, files, library = 'a.mtl') =>
  load(`mtllib ${library}\n${POINTS}usemtl Paint #2\nf 1 2 3`, 'a.obj', {
    [library]: `newmtl Paint #2\n${mtl}`,
    ...files,
  });
const materialOf = async (...args) => firstPrimitive(await withMaterial(...args)).material;

describe('STL', () => {
  it('makes a part of each solid', async () => {
    const { nodes } = await load(SQUARE_TRIANGLES.map((triangle, i) => textStl([triangle], `Body ${i} (ü)`)).join(''));
    expect(nodes.map((node) => node.name)).to.eql(['Body 0 (ü)', 'Body 1 (ü)']);
    expect(nodes.map((node) => cornersOf(node.mesh.primitives[0].geometry).flat())).to.eql(SQUARE_TRIANGLES);
  });

  it('reads a binary file that starts with "solid" or ends in padding', async () => {
    const geometry = await geometryOf(concat(binaryStl(SQUARE_TRIANGLES, { header: 'solid block' }), '\r\n'));
    expect(cornersOf(geometry).flat()).to.eql(SQUARE_TRIANGLES.flat());
  });

  it("reads a facet's colour, or else the header's", async () => {
    const colorOf = async (attribute) =>
      cornersOf(await geometryOf(binaryStl(SQUARE_TRIANGLES, { header: 'COLOR=\0\0\xff\xff', attribute })), 'color')[5];
    expect(await colorOf(31)).to.eql([65535, 0, 0, 65535]);
    expect(await colorOf(0x8000)).to.eql([0, 0, 65535, 65535]);
    expect(await colorOf(0)).to.eql([0, 0, 65535, 65535]);
  });

  it('reads any number as the language does, however it is spelled and spaced', async () => {
    const random = seeded(3);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const spellings = [
      (n) => n.toFixed(6),
      (n) => n.toFixed(20),
      (n) => n.toExponential(8),
      (n) => `${n}`,
      (n) => n.toFixed(0),
    ];
    const habits = [
      (s) => s,
      (s) => s.replace(/^\d/, '+$&'),
      (s) => s.replace(/^(-?)0\./, '$1.'),
      (s) => s.replace(/e([-+])/, 'e$100'),
    ];
    for (let run = 0; run < 20; run++) {
      const numbers = Array.from({ length: 90 }, () =>
        pick(habits)(pick(spellings)((random() - 0.5) * 10 ** (random() * 24 - 12))),
      );
      let text = textStl(Array.from({ length: 10 }, (_, i) => numbers.slice(i * 9, i * 9 + 9)));
      text = text
        .replaceAll('\n', pick(['\n', '\r\n', '\r', ' \n\n']))
        .replaceAll(' ', pick([' ', '\t', '  ', '\u00a0']))
        .replaceAll('.', pick('.,'));
      const { array } = (await geometryOf(run % 2 ? text : text.toUpperCase())).vertices.position;
      numbers.forEach((number, i) => expect(array[i], number).to.be.closeTo(+number, Math.abs(number) * 1e-7));
    }
  });
});

describe('OBJ', () => {
  it('makes parts of objects, and of the groups inside them', async () => {
    const { nodes } = await load(
      `${POINTS}o Car 1\ng wheel\nf 1 2 3\ng door\nf 1 2 3\ng wheel\nf 3 2 1\no Road\nf 1 2 3`,
    );
    const summary = nodes.map(({ name, parent, mesh }) => [name, parent, mesh?.primitives[0].geometry.indices.length]);
    expect(summary).to.eql([
      ['Car 1', -1, undefined],
      ['wheel', 0, 6],
      ['door', 0, 3],
      ['Road', -1, 3],
    ]);
  });

  it('gives each corner its own position, UV and normal, by any form of index', async () => {
    const random = seeded(4);
    const below = (count) => Math.floor(random() * count);
    for (let run = 0; run < 20; run++) {
      const count = 3 + below(60);
      const items = Array.from(
        { length: count },
        (_, i) => `v ${i} 0 0\nvt ${i} 0.25\nvn 0 ${i % 2} ${1 - (i % 2)} # note`,
      );
      const corners = Array.from({ length: 3 * count }, () => [below(count), below(count), below(count)]);
      const written = corners.map((corner) => corner.map((index) => (below(2) ? index + 1 : index - count)).join('/'));
      const faces = items.map(
        (_, i) => `f ${written.slice(i * 3, i * 3 + 3).join([' ', '\t ', ' \\\n', '\\\r\n'][below(4)])}`,
      );
      const geometry = await geometryOf([...items, ...faces].join(run % 2 ? '\n' : '\r\n'));
      expect(cornersOf(geometry)).to.eql(corners.map(([v]) => [v, 0, 0]));
      expect(cornersOf(geometry, 'uv0')).to.eql(corners.map(([, t]) => [t, 0.75]));
      expect(cornersOf(geometry, 'normal')).to.eql(corners.map(([, , n]) => [0, n % 2, 1 - (n % 2)]));
    }
  });

  it('cuts any simple polygon into triangles that cover it once and wind as it does', async () => {
    const random = seeded(5);
    const area = (points) =>
      points.reduce((sum, [x, y], i) => sum + points.at(i - 1)[0] * y - points.at(i - 1)[1] * x, 0) / 2;
    for (let run = 0; run < 60; run++) {
      const count = 4 + Math.floor(random() * 12);
      const points = Array.from({ length: count }, (_, i) => {
        const [angle, radius] = [((run % 2 ? i : -i) / count) * 2 * Math.PI + run, 0.1 + random()];
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      const axis = run % 3;
      const lines = points.map((point) => `v ${point.toSpliced(axis, 0, 7).join(' ')}\n`);
      const corners = cornersOf(await geometryOf(`${lines.join('')}f ${points.map((_, i) => i + 1).join(' ')}`));
      const flat = corners.map((corner) => corner.toSpliced(axis, 1));
      const shares = Array.from({ length: count - 2 }, (_, i) => area(flat.slice(i * 3, i * 3 + 3)) / area(points));
      expect(Math.min(...shares)).to.be.above(-1e-6);
      expect(shares.reduce((a, b) => a + b)).to.be.closeTo(1, 1e-5);
    }
  });

  it('smooths within a smoothing group, and not across groups', async () => {
    const fold = (first, second) => geometryOf(`${POINTS}v 0 0 1\ns ${first}\nf 1 2 3\ns ${second}\nf 1 3 4`);
    const normalAtFold = async (...groups) => rounded(cornersOf(await fold(...groups), 'normal')[0]);
    expect(await normalAtFold(1, 1)).to.eql([0.7071, 0, 0.7071]);
    expect(await normalAtFold(1, 2)).to.eql([0, 0, 1]);
    expect((await fold('off', 0)).vertices.normal).to.equal(undefined);
  });

  it('reads vertex colours as sRGB, up to 1 or up to 255', async () => {
    for (const full of [1, 255]) {
      const { vertices } = await geometryOf(`v 0 0 0 ${full} ${full / 2} 0\nv 1 0 0 1\nv 0 1 0 0 0 0\nf 1 2 3`);
      expect(rounded(vertices.color.array)).to.eql([1, 0.214, 0, 1, 1, 1, 0, 0, 0]);
    }
  });

  it('reads lines, points and bare point clouds', async () => {
    const shapes = primitivesOf(await load(`${POINTS}l 1 2 3\np 3`)).concat(primitivesOf(await load(POINTS)));
    expect(shapes.map(({ geometry }) => [geometry.mode, ...geometry.indices])).to.eql([
      [1, 0, 1, 1, 2],
      [0, 0],
      [0, 0, 1, 2],
    ]);
  });
});

describe('MTL', () => {
  it('reads colour, opacity and finish, in any case and with decimal commas', async () => {
    const material = await materialOf('\tKD 1 0,5 0\r\nd 0.25 # glass\r\nPr 0.2\r\npm 1\r\nKe 0 0 1');
    expect(material).to.include({ name: 'Paint #2', alphaMode: 'BLEND', roughness: 0.2, metalness: 1 });
    expect(rounded([...material.baseColor, ...material.emissive])).to.eql([1, 0.214, 0, 0.25, 0, 0, 1]);
  });

  it('never takes Tr to mean invisible', async () => {
    expect((await materialOf('Tr 0.25')).baseColor[3]).to.equal(0.75);
    expect((await materialOf('Tr 1')).baseColor[3]).to.equal(1);
  });

  it('finds pictures beside the library, however the path is written', async () => {
    const files = { 'lib dir/maps/a b.png': await picture([['red']]), 'lib dir/c%231.png': await picture([['red']]) };
    for (const path of [
      'maps/a b.png',
      '.\\maps\\\\a b.png',
      '"maps/a%20b.png"',
      'C:\\Users\\me\\c#1.png',
      '/home/c#1.png',
      'moved/c#1.png',
    ]) {
      const { baseMap, baseColor } = await materialOf(`Kd 0 0 0\nmap_Kd ${path}`, files, 'lib dir/my lib.mtl');
      expect(await pixelOf(baseMap.image), path).to.eql([255, 0, 0, 255]);
      expect(baseColor).to.eql([1, 1, 1, 1]);
    }
  });

  it('reads texture options in any order', async () => {
    const files = { '2 a.png': await picture([['red']]) };
    const options = ['-s 2 4 1', '-o 0.5 -0.25 0', '-clamp on', '-mm 0 1', '-blendu off'];
    for (let turn = 0; turn < options.length; turn++) {
      options.push(options.shift());
      const { baseMap } = await materialOf(`map_Kd ${options.join(' ')} 2 a.png`, files);
      expect(baseMap).to.deep.include({ transform: [2, 0, 0, 4, 0.5, -2.75], wrapS: 33071 });
    }
  });

  it('takes a bump picture only if it is a normal map, and cuts out by an opacity picture', async () => {
    const files = { 'n.png': await picture([['#8080ff']]), 'h.png': await picture([['white', 'black']]) };
    expect(await materialOf('map_Bump -bm 0.5 n.png', files))
      .to.include({ normalScale: 0.5 })
      .and.have.nested.property('normalMap.image');
    const { normalMap, baseMap, alphaMode } = await materialOf('bump h.png\nmap_Kd n.png\nmap_d h.png', files);
    expect([normalMap, alphaMode]).to.eql([undefined, 'MASK']);
    expect([await pixelOf(baseMap.image, 2), (await pixelOf(baseMap.image, 12))[3]]).to.eql([[128, 128, 255, 255], 0]);
  });

  it('warns of a missing library, material or picture, and keeps the model', async () => {
    const bare = await load(`mtllib absent.mtl\n${POINTS}usemtl a\nf 1 2 3`);
    expect(bare.warnings.join()).to.match(/absent\.mtl.*404/);
    expect(firstPrimitive(bare).material).to.include({ name: 'a', metalness: 0 });
    expect((await withMaterial('', { 'a.mtl': 'newmtl other' })).warnings.join()).to.contain('"Paint #2"');
    expect((await withMaterial('map_Kd absent.png')).warnings.join()).to.match(/absent\.png.*404/);
  });
});
