import { expect } from '@open-wc/testing';
import { isMirrored, transformed } from '../../src/math/box.ts';
import { materialAt } from '../../src/model/animated-material.ts';
import { sampleClip } from '../../src/model/animation.ts';
import { layoutOf } from '../../src/model/layout.ts';
import { Pose } from '../../src/model/pose.ts';
import { glb, SQUARE } from './files.js';
import { firstPrimitive, load, picture, pixelOf, primitivesOf, rounded } from './support.js';

const read = (build) => load(glb(build));
const place = (matrix, point) => [0, 1, 2].map((axis) => transformed(matrix, axis, ...point));

function poseAt(model, time) {
  const pose = new Pose(model);
  sampleClip(pose, model.clips[0], time);
  pose.solve();
  return pose;
}

describe('glTF extensions', () => {
  let red;
  before(async () => (red = await picture([['red']])));

  it('reads required material layers with their defaults, and leaves out those of no strength', async () => {
    const model = await read((file) => {
      const extensions = {
        KHR_materials_ior: { ior: 2 },
        KHR_materials_transmission: { transmissionFactor: 0.5 },
        KHR_materials_volume: { thicknessFactor: 3 },
        KHR_materials_dispersion: { dispersion: 0.4 },
        KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: file.texture(red, { scale: 2 }) },
        KHR_materials_sheen: { sheenRoughnessFactor: 1 },
        KHR_materials_specular: { specularColorFactor: [2, 0, 0] },
        KHR_materials_iridescence: { iridescenceFactor: 1 },
        KHR_materials_anisotropy: { anisotropyStrength: 1, anisotropyRotation: 2 },
      };
      file.require(...Object.keys(extensions));
      file.square({ material: { extensions } });
    });
    const { material } = firstPrimitive(model);
    expect(material).to.deep.include({
      ior: 2,
      transmission: { factor: 0.5 },
      volume: { thickness: 3, attenuationColor: [1, 1, 1], attenuationDistance: Infinity },
      dispersion: 0.4,
      specular: { factor: 1, color: [2, 0, 0] },
      iridescence: { factor: 1, ior: 1.3, thicknessMin: 100, thicknessMax: 400 },
      anisotropy: { strength: 1, rotation: 2 },
    });
    expect(material.sheen).to.equal(undefined);
    expect(material.clearcoat).to.include({ factor: 1, roughness: 0, normalScale: 2 });
    expect(await pixelOf(material.clearcoat.normalMap.image)).to.eql([255, 0, 0, 255]);
  });

  it('reads variants and lights', async () => {
    const model = await read((file) => {
      file.json.extensions = {
        KHR_materials_variants: { variants: [{ name: 'plain' }, { name: 'bumpy' }] },
        KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 9, spot: { innerConeAngle: 0.1 } }] },
      };
      const mappings = [{ material: file.add('materials', { normalTexture: file.texture(red) }), variants: [1] }];
      const node = { extensions: { KHR_lights_punctual: { light: 0 } } };
      file.square({ primitive: { extensions: { KHR_materials_variants: { mappings } } }, node });
    });
    const { variants } = firstPrimitive(model);
    expect([model.variants, [...variants.keys()]]).to.eql([['plain', 'bumpy'], ['bumpy']]);
    expect(await pixelOf(variants.get('bumpy').normalMap.image)).to.eql([255, 0, 0, 255]);
    expect(model.nodes[0].light).to.include({
      type: 'spot',
      intensity: 9,
      range: Infinity,
      outerConeAngle: Math.PI / 4,
    });
  });

  it('hides an invisible node and all below it', async () => {
    const model = await read((file) => {
      file.require('KHR_node_visibility');
      const visible = (is) => ({ KHR_node_visibility: { visible: is } });
      file.square({ node: { name: 'hidden', extensions: visible(false), children: [1] } });
      file.square({ node: { name: 'below', extensions: visible(true) } });
      file.square({ node: { name: 'shown', extensions: visible(true) } });
    });
    expect(layoutOf(model).parts.map(({ node }) => model.nodes[node].name)).to.eql(['shown']);
  });

  it('shows and hides a node as a clip says', async () => {
    const model = await read((file) => {
      file.require('KHR_node_visibility', 'KHR_animation_pointer');
      file.square({ node: { translation: [5, 0, 0], extensions: { KHR_node_visibility: { visible: false } } } });
      file.animate(undefined, 'pointer', [0, 1, 2], file.accessor(new Uint8Array([0, 1, 0]), 'SCALAR'), 'STEP');
      const pointer = '/nodes/0/extensions/KHR_node_visibility/visible';
      file.json.animations[0].channels[0].target.extensions = { KHR_animation_pointer: { pointer } };
    });
    const { rest, parts } = layoutOf(model);
    const poses = [rest, poseAt(model, 0.9), poseAt(model, 1.5)];
    expect(poses.map(({ matrices }) => place(matrices[parts[0].matrix], [1, 1, 0]))).to.eql([
      [5, 0, 0],
      [5, 0, 0],
      [6, 1, 0],
    ]);
  });

  it('hides a skinned mesh by its own node, and never by a joint', async () => {
    const cornersWhenHiding = async (hidden) => {
      const model = await read((file) => {
        const JOINTS_0 = file.accessor(new Uint8Array(16), 'VEC4');
        const WEIGHTS_0 = file.accessor(Array(4).fill([1, 0, 0, 0]).flat(), 'VEC4');
        [0, 1].forEach(() => file.square({ attributes: { JOINTS_0, WEIGHTS_0 }, node: { skin: 0 } }));
        file.json.scenes[0].nodes.push(file.add('nodes', { translation: [5, 0, 0] }));
        file.add('skins', { joints: [2] });
        file.animate(undefined, 'pointer', [0, 1], file.accessor(new Uint8Array([1, 0]), 'SCALAR'), 'STEP');
        const pointer = `/nodes/${hidden}/extensions/KHR_node_visibility/visible`;
        file.json.animations[0].channels[0].target.extensions = { KHR_animation_pointer: { pointer } };
      });
      return layoutOf(model).parts.map(({ matrix }) => place(poseAt(model, 1).matrices[matrix], [1, 0, 0])[0]);
    };
    expect(await cornersWhenHiding(0)).to.eql([5, 6]);
    expect(await cornersWhenHiding(2)).to.eql([6, 6]);
  });

  it("follows pointers to a material's factors, and to layers that start with no strength", async () => {
    const pointers = {
      'pbrMetallicRoughness/metallicFactor': [0.1],
      emissiveFactor: [1, 0.5, 0],
      'extensions/KHR_materials_emissive_strength/emissiveStrength': [4],
      'normalTexture/scale': [3],
      alphaCutoff: [0.25],
      'extensions/KHR_materials_ior/ior': [2],
      'extensions/KHR_materials_clearcoat/clearcoatFactor': [0.75],
      'extensions/KHR_materials_sheen/sheenColorFactor': [0, 1, 0],
      'extensions/KHR_materials_iridescence/iridescenceThicknessMaximum': [500],
      name: [1],
    };
    const model = await read((file) => {
      const layers = ['clearcoat', 'sheen', 'iridescence'].map((layer) => [`KHR_materials_${layer}`, {}]);
      file.square({ material: { extensions: Object.fromEntries(layers) } });
      const input = file.accessor([0], 'SCALAR');
      file.add('animations', {
        samplers: Object.values(pointers).map((key) => ({
          input,
          output: file.accessor(key, key.length > 1 ? 'VEC3' : 'SCALAR'),
        })),
        channels: Object.keys(pointers).map((path, sampler) => ({
          sampler,
          target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: `/materials/0/${path}` } } },
        })),
      });
    });
    const now = materialAt(firstPrimitive(model).material, poseAt(model, 0).materialValues);
    expect(now).to.deep.include({
      metalness: Math.fround(0.1),
      emissive: [4, 2, 0],
      normalScale: 3,
      alphaCutoff: 0.25,
      ior: 2,
    });
    expect([now.clearcoat.factor, now.sheen.color, now.iridescence.thicknessMax]).to.eql([0.75, [0, 1, 0], 500]);
    expect(model.warnings.join()).to.match(/^[^,]*\/materials\/0\/name is not a property[^,]*$/);
  });

  it('marks the parts that a clip mirrors, and keeps them out of the others’ buffers', async () => {
    const model = await read((file) => {
      file.square({ node: { children: [1] } });
      [1, 2, 3].forEach(() => file.square());
      file.animate(0, 'scale', [0, 1], file.accessor([1, 1, 1, -1, 1, 1], 'VEC3'));
    });
    const { parts } = layoutOf(model);
    expect(parts.map(({ flips }) => !!flips)).to.eql(
      parts.map(({ matrix }) => isMirrored(poseAt(model, 1).matrices[matrix])),
    );
    expect(parts[1].merged).not.to.equal(parts[2].merged);
  });

  it('drops tangents without normals, and reads morphed ones', async () => {
    const model = await read((file) => {
      const [TANGENT, NORMAL] = [4, 3].map((size) => file.accessor(Array(size * 4).fill(1), `VEC${size}`));
      file.square({ attributes: { TANGENT } });
      file.square({ attributes: { TANGENT, NORMAL }, primitive: { targets: [{ TANGENT: NORMAL }] } });
    });
    const [flat, smooth] = primitivesOf(model).map(({ geometry }) => geometry);
    expect(flat.vertices.tangent).to.equal(undefined);
    expect([...smooth.targets[0].tangent]).to.eql(Array(12).fill(1));
  });

  it('gives quantised UVs their true values, whichever map carries the way back', async () => {
    const model = await read((file) => {
      const map = (scale) => file.texture(red, { extensions: { KHR_texture_transform: { offset: [0.5, 0], scale } } });
      const step = 65_535 / 4095;
      const material = { normalTexture: map([step, step]), emissiveTexture: map([step, step * 2]) };
      const TEXCOORD_0 = file.accessor(
        Uint16Array.from(SQUARE.uvs, (uv) => uv * 4095),
        'VEC2',
        { normalized: true },
      );
      file.square({ attributes: { TEXCOORD_0 }, material });
      file.square({ primitive: { material: 0 } });
    });
    const [packed, plain] = primitivesOf(model);
    expect(rounded(packed.geometry.vertices.uv0.array)).to.eql(SQUARE.uvs.map((uv, at) => (at % 2 ? uv : uv + 0.5)));
    expect(rounded(packed.material.normalMap.transform)).to.eql([1, 0, 0, 1, 0, 0]);
    expect(rounded(packed.material.emissiveMap.transform)).to.eql([1, 0, 0, 2, 0, 0]);
    expect(rounded(plain.material.normalMap.transform, 0)).to.eql([16, 0, 0, 16, 1, 0]);
  });
});

describe('glTF at map coordinates', () => {
  const FAR = [512_000, 0, 5_403_000];
  const boxOf = (model) => rounded(layoutOf(model).box, 6);

  it('keeps every digit of a matrix and of CESIUM_RTC', async () => {
    const model = await read((file) => {
      file.json.extensions = { CESIUM_RTC: { center: [0.001, -5_403_000.001, 7] } };
      file.square({ node: { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 512_000.001, 0, 0, 1] } });
    });
    expect(boxOf(model)).to.eql([511_999.002, 6, 5_403_000.001, 512_001.002, 8, 5_403_000.001]);
  });

  it('moves them out of vertices and instances, into the node', async () => {
    const node = { scale: [2, 2, 2], rotation: [0, 1, 0, 0] };
    const baked = await read((file) => {
      const POSITION = file.accessor(
        SQUARE.positions.map((value, at) => value + FAR[at % 3]),
        'VEC3',
      );
      file.square({ attributes: { POSITION }, node });
    });
    const copied = await read((file) => {
      const attributes = { TRANSLATION: file.accessor(FAR, 'VEC3') };
      file.square({ node: { ...node, extensions: { EXT_mesh_gpu_instancing: { attributes } } } });
    });
    expect([...firstPrimitive(baked).geometry.vertices.position.array]).to.eql(SQUARE.positions);
    expect([...copied.nodes[0].copies.subarray(12, 15)]).to.eql([0, 0, 0]);
    for (const model of [baked, copied])
      expect(boxOf(model)).to.eql([-1_024_002, -2, -10_806_000, -1_023_998, 2, -10_806_000]);
  });
});
