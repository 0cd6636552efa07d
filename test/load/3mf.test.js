import { expect } from '@open-wc/testing';
import { mat4, vec3 } from 'gl-matrix';
import { draw, expectColor } from '../helpers.js';
import { mesh, model, object, threeMf, wall } from './3mf-file.js';
import { damageBytes, damageText, expectSoundOrRefused } from './damage.js';
import { blobUrl, cornersOf, failure, loadUrl, picture, primitivesOf, rounded, seeded } from './support.js';

const read = (...file) => loadUrl(blobUrl(threeMf(...file)));
const show = (resources, others) =>
  draw(`<effect-mesh src="${blobUrl(threeMf(model(resources, undefined, 'unit="meter"'), others))}"></effect-mesh>`);
const components = (...uses) => `<components>${uses.map((use) => `<component ${use}/>`).join('')}</components>`;
const TRIANGLE = mesh(
  [
    [1, 0, 0],
    [0, 2, 0],
    [0, 0, 3],
  ],
  [[0, 1, 2]],
);

/** Every corner of a model, where it is in the world. */
function worldCorners({ nodes }) {
  const matrices = [];
  return nodes.flatMap(({ parent, rotation, translation, scale, mesh }) => {
    const matrix = mat4.fromRotationTranslationScale([], rotation, translation, scale);
    matrices.push(parent < 0 ? matrix : mat4.multiply([], matrices[parent], matrix));
    const corners = mesh?.primitives.flatMap(({ geometry }) => cornersOf(geometry)) ?? [];
    return corners.map((corner) => vec3.transformMat4([], corner, matrices.at(-1)));
  });
}

describe('3MF', () => {
  for (const [unit, metres] of Object.entries({
    '': 0.001,
    micron: 1e-6,
    centimeter: 0.01,
    inch: 0.0254,
    foot: 0.3048,
    meter: 1,
  })) {
    it(`stands upright in metres, from "${unit}"`, async () => {
      const corners = worldCorners(await read(model(object(TRIANGLE), undefined, unit && `unit="${unit}"`)));
      expect(rounded(corners.flat().map((value) => value / metres))).to.eql([1, 0, 0, 0, 0, -2, 0, 3, 0]);
    });
  }

  it('puts components where any chain of transforms says, mirrored and sheared ones too', async () => {
    const random = seeded(3);
    for (let round = 0; round < 40; round++) {
      const chain = [0, 1, 2].map(() => {
        const kept = random() < 0.5 ? (at) => at % 4 === 0 || at > 8 : () => true;
        return Array.from({ length: 12 }, (_, at) => (kept(at) ? Math.round(random() * 40 - 20) / 10 + 0.05 : 0));
      });
      const use = (id) => `objectid="${id}" transform="${chain[id - 1].join(' ')}"`;
      const resources =
        object(TRIANGLE) + object(components(use(1), use(1)), '', 2) + object(components(use(2)), '', 3);
      const corners = worldCorners(await read(model(resources, `<item ${use(3)}/>`, 'unit="meter"')));
      expect(corners).to.have.length(6);
      for (const point of [
        [1, 0, 0],
        [0, 2, 0],
        [0, 0, 3],
      ]) {
        const [x, y, z] = chain.reduce(
          (p, m) => [0, 1, 2].map((i) => p[0] * m[i] + p[1] * m[3 + i] + p[2] * m[6 + i] + m[9 + i]),
          point,
        );
        expect(Math.min(...corners.map((corner) => vec3.distance(corner, [x, z, -y]))), `round ${round}`).to.be.below(
          1e-3,
        );
      }
    }
  });

  it('keeps the tree and its names, and stores a repeated object once, from another file too', async () => {
    const use = 'objectid="1" p:path="/3D/Objects/A%20b.model"';
    const { nodes } = await read(
      model(object(components(use, use), 'name="Nuts &amp; bolts"')),
      { '3d/objects/a b.model': model(object(TRIANGLE, 'name="Schräube"'), '') },
      '3D/other.model',
    );
    expect(nodes.map(({ name, parent }) => [name, parent])).to.eql([
      ['Nuts & bolts', -1],
      ['Schräube', 0],
      ['Schräube', 0],
    ]);
    expect(nodes[1].mesh).to.equal(nodes[2].mesh);
  });

  const BASES =
    '<basematerials id="5"><base name="PLA" displaycolor="#FF8000"/><base name="ABS" displaycolor="#0000FFFF"/></basematerials>';
  const COLORS = '<m:colorgroup id="6"><m:color color="#00C000"/><m:color color="#00000080"/></m:colorgroup>';
  const UVS = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ]
    .map(([u, v]) => `<m:tex2coord u="${u}" v="${v}"/>`)
    .join('');
  const TEXTURE = `<m:texture2d id="7" path="/3D/a.png" contenttype="image/png"/><m:texture2dgroup id="8" texid="7">${UVS}</m:texture2dgroup>`;
  const mapped = (id) => wall(`pid="${id}" p1="0" p2="1" p3="2"`, `pid="${id}" p1="0" p2="2" p3="3"`);
  const layered = (pids, entries) =>
    `<m:multiproperties id="9" pids="${pids}">${entries.map((entry) => `<m:multi pindices="${entry}"/>`).join('')}</m:multiproperties>`;

  for (const [what, resources, lower, upper] of [
    [
      "an object's material, and a triangle's own",
      BASES + object(wall('p1="1"'), 'pid="5" pindex="0"'),
      [0, 0, 255],
      [255, 128, 0],
    ],
    ['colours', BASES + COLORS + object(wall('pid="6" p1="0"'), 'pid="5" pindex="1"'), [0, 192, 0], [0, 0, 255]],
    // Half of the light of #FF8000.
    [
      'a colour over a material',
      BASES + COLORS + layered('5 6', ['0 1']) + object(wall(), 'pid="9" pindex="0"'),
      [187, 92, 0],
      [187, 92, 0],
    ],
    ['a texture', TEXTURE + object(mapped(8)), [255, 0, 0], undefined],
    [
      'a texture over a colour',
      COLORS + TEXTURE + layered('6 8', ['0 0', '0 1', '0 2', '0 3']) + object(mapped(9)),
      [255, 0, 0],
      [0, 192, 0],
    ],
  ]) {
    it(`shows ${what}`, async () => {
      const shown = await show(resources, { '3D/a.png': await picture([['transparent'], ['red']]) });
      expectColor(shown.at(0.5, -0.5), lower);
      if (upper) expectColor(shown.at(-0.5, 0.5), upper);
    });
  }

  const setting = (key, value) => `<metadata key="${key}" value="${value}"/>`;
  const FILAMENTS = {
    'Metadata/project_settings.config': '{\n"filament_colour": [\n "#FF0000",\n "#00FF00",\n "#0000FF"\n]}',
  };
  const looksOf = ({ nodes }) => nodes.map(({ name, mesh }) => [name, mesh?.primitives[0].material.baseColor.join('')]);

  it("takes names and filaments from Bambu Studio's project, and leaves out its modifiers", async () => {
    const parts = [
      ['normal_part', 'Lid', 0],
      ['modifier_part', 'Dense', 1],
      ['normal_part', 'Logo', 3],
    ].map(
      ([type, name, filament]) =>
        `<part id="2" subtype="${type}">${setting('name', name)}${setting('extruder', filament)}</part>`,
    );
    const config = `<config><object id="1">${setting('name', 'Box')}${setting('extruder', 2)}${parts.join('')}</object></config>`;
    const resources = object(TRIANGLE, '', 2) + object(components(...parts.map(() => 'objectid="2"')));
    const loaded = await read(model(resources), { ...FILAMENTS, 'Metadata/model_settings.config': config });
    expect(looksOf(loaded)).to.eql([
      ['Box', undefined],
      ['Lid', '0101'],
      ['Logo', '0011'],
    ]);
  });

  it("splits a mesh into PrusaSlicer's volumes", async () => {
    const volumes = ['ModelPart', 'NegativeVolume', 'ModelPart'].map(
      (type, at) =>
        `<volume firstid="${at}" lastid="${at}">${setting('name', `V${at}`)}${setting('volume_type', type)}${setting('extruder', at)}</volume>`,
    );
    const loaded = await read(
      model(
        object(
          mesh(
            [
              [0, 0, 0],
              [1, 0, 0],
              [0, 1, 0],
            ],
            Array(3).fill([0, 1, 2]),
          ),
        ),
      ),
      {
        'Metadata/Slic3r_PE_model.config': `<config><object id="1">${setting('name', 'Sign')}${volumes.join('')}</object></config>`,
        'Metadata/Slic3r_PE.config': '; extruder_colour = "";#0000FF\n; filament_colour = #FF0000;#00FF00\n',
      },
    );
    expect(looksOf(loaded)).to.eql([
      ['Sign', undefined],
      ['V0', '1001'],
      ['V2', '0011'],
    ]);
    expect(loaded.warnings).to.eql(['Negative parts are not cut out: "V1" is one.']);
  });

  it("shows a slicer's painting, of whole triangles and within them", async () => {
    // Read from the end: halve the side opposite corner 0; the second half is filament 3, and the first is 2.
    const shown = await show(object(wall('paint_color="80C1"', 'slic3rpe:mmu_segmentation="8"')), FILAMENTS);
    expectColor(shown.at(0.7, -0.7), [0, 255, 0]);
    expectColor(shown.at(0.7, 0.3), [0, 0, 255]);
    expectColor(shown.at(-0.5, 0.5), [0, 255, 0]);
  });

  it('shows the rest of a flawed file, and says what is missing', async () => {
    const flawed = mesh(
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, '1,5', 0],
      ],
      [
        [0, 1, 2, 'pid="4" p1="0"'],
        [0, 1, 2, 'pid="8" p1="0"'],
        [0, 1, 3],
      ],
    );
    const loaded = await read(model(TEXTURE + object(flawed), '<item objectid="1"/><item objectid="2"/>'));
    expect(primitivesOf(loaded).map(({ geometry }) => cornersOf(geometry)[2])).to.eql([
      [0, 1.5, 0],
      [0, 1.5, 0],
    ]);
    expect(loaded.warnings.join()).to.match(/resource 4 is missing.*triangle 2.*no object 2.*a\.png/);
  });

  const doubling = Array.from({ length: 40 }, (_, at) =>
    object(components(`objectid="${at + 2}"`, `objectid="${at + 2}"`), '', at + 1),
  );
  const understated = (bytes) => {
    const data = new DataView(bytes.buffer);
    for (let at = 0; at < bytes.length - 4; at++)
      if (data.getUint32(at, true) === 2 ** 23) data.setUint32(at, 1000, true);
    return bytes;
  };
  for (const [file, message] of [
    [() => threeMf(' '.repeat(2 ** 24 + 1)), /bytes packed into .* over the limit/],
    [() => understated(threeMf(' '.repeat(2 ** 23))), /3dmodel.model" is damaged/],
    [() => threeMf(model(doubling.join('') + object(TRIANGLE, '', 41))), /parts, over the limit of 200,000/],
    [() => threeMf(model(object(components('objectid="1"')))), /object 1 is a component of itself/],
    [() => threeMf(model(object(TRIANGLE)).slice(0, -30)), /not well-formed XML/],
    [() => threeMf(model(object(TRIANGLE), undefined, 'unit="cubit"')), /unit "cubit" is none of/],
    [() => threeMf(model('', ''), { 'Metadata/plate_1.gcode': 'G1' }), /only G-code/],
    [() => threeMf(model(object(TRIANGLE))).slice(0, -30), /zip is cut off/],
  ]) {
    it(`refuses a file with ${message}`, async () => expect(await failure(loadUrl(blobUrl(file())))).to.match(message));
  }

  it('expands no entity of a DTD', async () => {
    const xml = model(object(TRIANGLE, 'name="&a;"')).replace('?>', '?><!DOCTYPE model [<!ENTITY a "bomb">]>');
    const outcome = await read(xml).then(
      ({ nodes }) => nodes[0].name,
      ({ kind }) => kind,
    );
    expect(outcome).to.be.oneOf(['&a;', 'invalid']);
  });

  it('survives any damage', async () => {
    const random = seeded(7);
    const groups = BASES + COLORS + TEXTURE + layered('5 6 8', ['0 0 0', '0 1 1', '1 0 2', '0 0 3']);
    const objects =
      object(mapped(9), '', 2) + object(wall('pid="6" p1="0" p2="1"', 'paint_color="4841C3"'), 'pid="5" pindex="1"', 3);
    const xml = model(
      groups + objects + object(components('objectid="2" transform="1 0 0 0 1 0 0 0 1 5 5 5"', 'objectid="3"')),
    );
    const others = { '3D/a.png': await picture([['red']], { cell: 2 }) };
    for (let round = 0; round < 120; round++) {
      await expectSoundOrRefused(threeMf(damageText(xml, random), others), `text ${round}`);
      await expectSoundOrRefused(damageBytes(threeMf(xml, others), random), `zip ${round}`);
    }
  });
});
