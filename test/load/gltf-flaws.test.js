import { expect } from '@open-wc/testing';
import { RareExtensions } from '../../src/loaders/gltf/rare-extensions.ts';
import { createReader } from '../../src/loaders/gltf/reader.ts';
import { layoutOf } from '../../src/model/layout.ts';
import { bytesOf, glb, Gltf, SQUARE_TRIANGLES } from './files.js';
import { expectSound } from './sound.js';
import { cornersOf, firstPrimitive, load, primitivesOf, seeded } from './support.js';

/** The square, after `spoil` has had its way with the file. */
const spoiled = (spoil) => load(glb((file) => (file.square(), spoil(file.json, file))));

function addSkin(file, joint) {
  const { attributes } = file.json.meshes[0].primitives[0];
  attributes.JOINTS_0 = file.accessor(new Uint8Array(16).fill(joint), 'VEC4');
  attributes.WEIGHTS_0 = file.accessor(new Float32Array(16).fill(0.25), 'VEC4');
  const inverseBindMatrices = file.accessor([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 'MAT4');
  file.json.nodes[0].skin = file.add('skins', { joints: [file.add('nodes', {})], inverseBindMatrices });
}

const FLAWS = [
  ['a joint out of range', (_, file) => addSkin(file, 1), /Skin 0 is left out: joint index 1/],
  ['too few UVs', (json) => json.accessors[1].count--, /TEXCOORD_0 does not fit/],
  ['a short translation', (json) => (json.nodes[0].translation = [1]), /transform of node 0/],
  ['NaN saved as null', (json) => (json.nodes[0].scale = [1, NaN, 1]), /transform of node 0/],
  ['a node that is its own child', (json) => (json.nodes[0].children = [0]), /cycle/],
  ['a missing child', (json) => (json.nodes[0].children = [9]), /node 9, which is out of range/],
  ['a missing material', (json) => (json.meshes[0].primitives[0].material = 3), /material 3/],
  ['a missing default scene', (json) => (json.scene = 2), /scene 2/],
  ['a second mesh with no data', (_, file) => file.show({ attributes: { POSITION: 99 } }), /Mesh 1.*accessor 99/],
  ['a clip with no data', (_, file) => file.animate(0, 'scale', [0], 99), /animation "scale".*accessor 99/],
  ['a bad morph target', (json) => (json.meshes[0].primitives[0].targets = [{ POSITION: 1 }]), /morph target/],
  ['a morphed colour', (json) => (json.meshes[0].primitives[0].targets = [{ COLOR_0: 0 }]), /morphing of COLOR_0/],
  ['a required extension that only adds', (_, file) => file.require('KHR_node_hoverability'), /KHR_node_hoverab/],
  ['an object for a list', (json) => (json.animations = {}), /"animations".*not a list/],
];

/** Uses every part of the format that needs no decoder. */
function everything() {
  const file = new Gltf();
  const vectors = () => file.accessor(Array(12).fill(1), 'VEC3');
  const transform = { KHR_texture_transform: { offset: [1, 2], scale: [3, 4], rotation: 1, texCoord: 1 } };
  const map = file.texture(new Uint8Array(4), { sampler: { wrapS: 33071 }, extensions: transform });
  const layers = {
    KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: { index: 0 } },
    KHR_materials_volume: { thicknessFactor: 1, attenuationColor: [1, 1, 0] },
  };
  const material = {
    name: 'a',
    pbrMetallicRoughness: { baseColorTexture: map, baseColorFactor: [1, 1, 1, 1] },
    extensions: layers,
  };
  const attributes = { NORMAL: vectors(), TEXCOORD_1: file.accessor(new Uint16Array(8), 'VEC2', { normalized: true }) };
  const variants = { KHR_materials_variants: { mappings: [{ material: 0, variants: [0] }] } };
  const primitive = { mode: 4, targets: [{ POSITION: vectors() }], extensions: variants };
  file.square({ attributes, material, primitive, node: { weights: [1], rotation: [0, 0, 0, 1], children: [1] } });
  addSkin(file, 0);
  const extensions = {
    EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: vectors() } },
    KHR_lights_punctual: { light: 0 },
    KHR_node_visibility: { visible: true },
  };
  file.square({ node: { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], extensions } });
  file.square();
  file.square();
  const indices = { bufferView: file.view(new Uint8Array([1])), componentType: 5121 };
  file.json.accessors[0].sparse = { count: 1, indices, values: { bufferView: 1, byteOffset: 0 } };
  file.json.bufferViews[1].byteStride = 12;
  file.animate(0, 'scale', [0, 1, 2, 3], vectors(), 'STEP');
  file.animate(undefined, 'pointer', [0], file.accessor(new Uint8Array([1]), 'SCALAR'));
  const pointer = '/nodes/0/extensions/KHR_node_visibility/visible';
  file.json.animations[1].channels[0].target.extensions = { KHR_animation_pointer: { pointer } };
  file.require('CESIUM_RTC');
  file.json.extensions = {
    KHR_materials_variants: { variants: [{ name: 'red' }] },
    KHR_lights_punctual: { lights: [{ type: 'spot', spot: { outerConeAngle: 1 } }] },
    CESIUM_RTC: { center: [1, 2, 3] },
  };
  return file;
}

const pathsIn = (value) =>
  Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...(inner && typeof inner === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : []),
  ]);

describe('a glTF file with a small flaw', () => {
  for (const [name, spoil, warning] of FLAWS) {
    it(`shows in spite of ${name}, and warns`, async () => {
      const model = await spoiled(spoil);
      expectSound(model);
      expect(primitivesOf(model).flatMap(({ geometry }) => cornersOf(geometry).flat())).to.eql(SQUARE_TRIANGLES.flat());
      expect(model.warnings).to.have.length(1);
      expect(model.warnings[0]).to.match(warning);
    });
  }

  it('loses only the triangle with a bad index or a NaN corner', async () => {
    for (const spoil of [(_, file) => (file.bin[90] = 4), (_, file) => file.bin.fill(255, 36, 40)]) {
      const model = await spoiled(spoil);
      expectSound(model);
      expect(cornersOf(firstPrimitive(model).geometry).flat()).to.eql(SQUARE_TRIANGLES[0]);
      expect(model.warnings[0]).to.contain('Part of a mesh is left out');
    }
  });

  it('loses only the NaN key of a clip', async () => {
    const { clips, warnings } = await spoiled((_, file) =>
      file.animate(0, 'translation', [0, 1, 2], file.accessor([1, 1, 1, 2, NaN, 2, 3, 3, 3], 'VEC3')),
    );
    const { times, values } = clips[0].channels[0];
    expect([[...times], [...values]]).to.eql([
      [0, 2],
      [1, 1, 1, 3, 3, 3],
    ]);
    expect(warnings[0]).to.match(/"translation".*not a finite number/);
  });

  it('loses only the NaN of a vertex colour', async () => {
    const file = new Gltf();
    file.square({ attributes: { COLOR_0: file.accessor([0, NaN, 0.5, ...Array(9).fill(0)], 'VEC3') } });
    const model = await load(file.glb());
    expect([...firstPrimitive(model).geometry.vertices.color.array].slice(0, 4)).to.eql([0, 1, 0.5, 0]);
    expect(model.warnings[0]).to.contain('vertex colour');
  });

  it('is not troubled by a bare NaN, a miscounted length, or colours that are not marked as normalised', async () => {
    const file = new Gltf();
    file.square({ attributes: { COLOR_0: file.accessor(new Uint8Array(16), 'VEC4', { min: ['?', '-?'] }) } });
    const miscounted = file.glb();
    miscounted[9]++;
    for (const body of [file.text().replace('"?"', 'NaN').replace('"-?"', '-Infinity'), miscounted]) {
      expect(firstPrimitive(await load(body)).geometry.vertices.color.normalized).to.equal(true);
    }
  });

  it('finds beside the model a file that it names by its path on a disk', async () => {
    const file = new Gltf();
    file.square();
    for (const uri of [
      'C:\\Users\\me\\a.bin',
      'file:///D:/a.bin',
      'file:///home/me/a.bin',
      '/Users/me/a.bin',
      '\\\\nas\\cad\\a.bin',
    ]) {
      expect(primitivesOf(await load(file.text(uri), 'a.gltf', { 'a.bin': file.bin }))).to.have.length(1);
    }
  });

  it('is not troubled by nulls, numbers as text, a zero quaternion or a child listed as a root', async () => {
    const { nodes, warnings } = await spoiled((json, file) => {
      Object.assign(json.nodes[0], { skin: null, children: null, name: 7, mesh: '0', rotation: [0, 0, 0, 0] });
      json.scenes[0].nodes.push(file.add('nodes', { children: [0] }));
    });
    expect(nodes[1]).to.deep.include({ name: '7', parent: 0, rotation: [0, 0, 0, 1] });
    expect(warnings).to.eql([]);
  });

  it('gives a sound model or a plain error, whichever value is wrong', async () => {
    const random = seeded(1);
    const file = everything();
    const text = file.text(null);
    const read = async (json) => {
      const reader = createReader(async () => RareExtensions);
      const { plan, placeholder } = await reader.plan(bytesOf(JSON.stringify(json)));
      layoutOf(placeholder);
      return (await reader.build({ buffers: plan.buffers.map(() => file.bin), meshopt: [], draco: [] })).layout.model;
    };
    expect((await read(JSON.parse(text))).warnings).to.eql([]);
    for (const path of pathsIn(JSON.parse(text))) {
      for (const wrong of [undefined, null, -1, 0, 2, 0.5, 1e12, 5121, 'VEC4', 'length', [], {}]) {
        if (random() > 0.25) continue;
        const json = JSON.parse(text);
        path.slice(0, -1).reduce((owner, key) => owner[key], json)[path.at(-1)] = wrong;
        const refuse = (error) => (error.name === 'Error' ? undefined : Promise.reject(error));
        await read(json)
          .then(expectSound, refuse)
          .catch((error) => expect.fail(`${path.join('.')} = ${JSON.stringify(wrong)}: ${error.stack}`));
      }
    }
  });
});
