import { expect } from '@open-wc/testing';
import { concat, dataUrl, glb, Gltf, SQUARE, SQUARE_TRIANGLES } from './files.js';
import { AVIF, cornersOf, firstPrimitive, load, picture, pixelOf, primitivesOf, rounded } from './support.js';

const geometryOf = async (build) => firstPrimitive(await load(glb(build))).geometry;
const materialOf = async (describe) =>
  firstPrimitive(await load(glb((file) => file.square({ material: describe(file) })))).material;
const repeat = (values, times = 4) => Array(times).fill(values).flat();

describe('glTF geometry', () => {
  it('is the same from GLB, a data URI and a file with a space in its name', async () => {
    const file = new Gltf();
    file.square();
    const models = [
      await load(file.glb()),
      await load(file.text(), 'a.gltf'),
      await load(file.text('sub/my%20データ.bin'), 'a.gltf', { 'sub/my データ.bin': file.bin }),
      await load(file.text('sub\\my data.bin'), 'a.gltf', { 'sub/my data.bin': file.bin }),
    ];
    for (const model of models)
      expect(cornersOf(firstPrimitive(model).geometry).flat()).to.eql(SQUARE_TRIANGLES.flat());
  });

  it('separates interleaved and normalised attributes', async () => {
    const { vertices } = await geometryOf((file) => {
      const bufferView = file.view(new Int16Array([1, 2, 3, 0, 10, 20, 4, 5, 6, 0, 30, 40, 7, 8, 9, 0, 50, 60]), {
        byteStride: 12,
      });
      const accessor = (type, byteOffset, normalized) =>
        file.add('accessors', { bufferView, byteOffset, type, normalized, componentType: 5122, count: 3 });
      file.require('KHR_mesh_quantization');
      file.show({ attributes: { POSITION: accessor('VEC3', 0, false), TEXCOORD_1: accessor('VEC2', 8, true) } });
    });
    expect(vertices.position).to.eql({
      array: new Int16Array([1, 2, 3, 4, 5, 6, 7, 8, 9]),
      size: 3,
      normalized: false,
    });
    expect(vertices.uv1).to.eql({ array: new Int16Array([10, 20, 30, 40, 50, 60]), size: 2, normalized: true });
  });

  it('reads data that is not aligned', async () => {
    const geometry = await geometryOf((file) => {
      const bufferView = file.view(concat('x', new Float32Array(SQUARE_TRIANGLES[0])));
      file.show({
        attributes: {
          POSITION: file.add('accessors', { bufferView, byteOffset: 1, type: 'VEC3', componentType: 5126, count: 3 }),
        },
      });
    });
    expect(cornersOf(geometry).flat()).to.eql(SQUARE_TRIANGLES[0]);
  });

  it('applies sparse values, over a view or over zeros, and leaves the view alone', async () => {
    const { vertices, targets } = await geometryOf((file) => {
      const indices = { bufferView: file.view(new Uint8Array([1])), componentType: 5121 };
      const sparse = { count: 1, indices, values: { bufferView: file.view(new Float32Array([7, 8, 9])) } };
      const NORMAL = file.accessor([9, 1, 1, 1, 2, 2, 2, 3, 3, 3], 'VEC3', { byteOffset: 4, count: 3 });
      const POSITION = file.add('accessors', { ...file.json.accessors[NORMAL], sparse });
      const offsets = file.add('accessors', { type: 'VEC3', componentType: 5126, count: 3, sparse });
      file.show({ attributes: { POSITION, NORMAL }, targets: [{ POSITION: offsets }] });
    });
    expect([...vertices.position.array]).to.eql([1, 1, 1, 7, 8, 9, 3, 3, 3]);
    expect([...vertices.normal.array]).to.eql([1, 1, 1, 2, 2, 2, 3, 3, 3]);
    expect([...targets[0].position]).to.eql([0, 0, 0, 7, 8, 9, 0, 0, 0]);
  });

  it('widens indices that WebGL would take for the end of a strip', async () => {
    const { indices } = await geometryOf((file) => {
      const POSITION = file.accessor(new Float32Array(256 * 3), 'VEC3');
      file.show({ attributes: { POSITION }, indices: file.accessor(new Uint8Array([0, 1, 255]), 'SCALAR') });
    });
    expect(indices).to.eql(new Uint32Array([0, 1, 255]));
  });

  it('keeps the four strongest of eight joints, with weights that sum to 1', async () => {
    const { vertices } = await geometryOf((file) => {
      const attributes = {
        JOINTS_0: file.accessor(new Uint8Array(repeat([0, 1, 2, 99])), 'VEC4'),
        WEIGHTS_0: file.accessor(repeat([0.3, 0.05, 0.1, 0]), 'VEC4'),
        JOINTS_1: file.accessor(new Uint8Array(repeat([3, 4, 5, 6])), 'VEC4'),
        WEIGHTS_1: file.accessor(repeat([0.06, 0.2, 0.09, 0.2]), 'VEC4'),
      };
      const joints = Array.from({ length: 7 }, () => file.add('nodes', {}));
      file.square({ attributes, node: { skin: file.add('skins', { joints }) } });
    });
    const weights = rounded(vertices.weights.array);
    const byJoint = Object.fromEntries([0, 1, 2, 3].map((i) => [vertices.joints.array[i], weights[i]]));
    expect(byJoint).to.eql({ 0: 0.375, 2: 0.125, 4: 0.25, 6: 0.25 });
  });

  it('makes a matrix for each instance', async () => {
    const model = await load(
      glb((file) => {
        const attributes = {
          TRANSLATION: file.accessor([0, 0, 0, 4, 5, 6], 'VEC3'),
          SCALE: file.accessor([1, 1, 1, 2, 2, 2], 'VEC3'),
        };
        file.square({ node: { extensions: { EXT_mesh_gpu_instancing: { attributes } } } });
      }),
    );
    expect(rounded(model.nodes[0].copies.subarray(16))).to.eql([2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 4, 5, 6, 1]);
  });
});

describe('glTF nodes', () => {
  it('puts parents first and keeps names as authored', async () => {
    const names = ['Gear 2.5 (left)', ' <b>歯車</b>'];
    const { nodes } = await load(
      glb((file) => {
        const child = file.square({ node: { name: names[1] } });
        file.json.scenes[0].nodes = [file.add('nodes', { name: names[0], children: [child] })];
      }),
    );
    expect(nodes.map(({ name, parent }) => [name, parent])).to.eql([
      [names[0], -1],
      [names[1], 0],
    ]);
  });

  it('takes only the default scene, and shares a mesh among its nodes', async () => {
    const model = await load(
      glb((file) => {
        file.square({ node: { name: 'elsewhere' } });
        file.json.scene = file.add('scenes', { nodes: ['a', 'b'].map((name) => file.add('nodes', { name, mesh: 0 })) });
      }),
    );
    expect(model.nodes.map((node) => node.name)).to.eql(['a', 'b']);
    expect(model.nodes[0].mesh).to.equal(model.nodes[1].mesh);
  });

  it('takes a mirroring or flattening matrix apart', async () => {
    const matrix = (x) => [x, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1];
    const { nodes } = await load(glb((file) => [-2, 0].map((x) => file.square({ node: { matrix: matrix(x) } }))));
    expect(nodes.map((node) => rounded([...node.scale, ...node.rotation, ...node.translation]))).to.eql([
      [-2, 3, 4, 0, 0, 0, 1, 5, 6, 7],
      [0, 3, 4, 0, 0, 0, 1, 5, 6, 7],
    ]);
  });

  it('reads a chain of 20,000 nodes', async () => {
    const { nodes } = await load(
      glb((file) => {
        let top = file.square();
        for (let i = 0; i < 20_000; i++) top = file.add('nodes', { children: [top] });
        file.json.scenes[0].nodes = [top];
      }),
    );
    expect(nodes.at(-1).parent).to.equal(19_999);
  });

  it('reads clips, turning quantised keys into floats', async () => {
    const { clips } = await load(
      glb((file) => {
        const keys = file.accessor(new Int16Array([0, 0, 0, 32767, 0, -32767, 0, 0]), 'VEC4', { normalized: true });
        file.animate(file.square(), 'rotation', [0, 2], keys, 'STEP');
      }),
    );
    const values = new Float32Array([0, 0, 0, 1, 0, -1, 0, 0]);
    const channel = { node: 0, path: 'rotation', interpolation: 'STEP', times: new Float32Array([0, 2]), values };
    expect(clips).to.eql([{ name: 'rotation', duration: 2, channels: [channel] }]);
  });
});

describe('glTF materials', () => {
  it("has the specification's default", async () => {
    const { material } = firstPrimitive(await load(glb()));
    expect(material).to.deep.include({ baseColor: [1, 1, 1, 1], metalness: 1, roughness: 1, alphaMode: 'OPAQUE' });
  });

  it('reads unlit, emissive strength and specular-glossiness', async () => {
    const extensions = {
      KHR_materials_unlit: {},
      KHR_materials_emissive_strength: { emissiveStrength: 4 },
      KHR_materials_pbrSpecularGlossiness: {
        diffuseFactor: [1, 0, 0, 0.5],
        specularFactor: [0, 1, 0],
        glossinessFactor: 0.75,
      },
    };
    expect(await materialOf(() => ({ emissiveFactor: [0.5, 0, 1], extensions }))).to.deep.include({
      unlit: true,
      emissive: [2, 0, 4],
      baseColor: [1, 0, 0, 0.5],
      glossColor: [0, 1, 0],
      roughness: 0.25,
    });
  });

  it('reads samplers and texture transforms', async () => {
    const png = await picture([['red']]);
    const sampler = { wrapS: 33071, wrapT: 33648, magFilter: 9728, minFilter: 1 };
    const extensions = {
      KHR_texture_transform: { offset: [0.5, 0.25], rotation: Math.PI / 2, scale: [2, 3], texCoord: 1 },
    };
    const { normalMap } = await materialOf((file) => ({ normalTexture: file.texture(png, { sampler, extensions }) }));
    expect(normalMap).to.include({ wrapS: 33071, wrapT: 33648, magFilter: 9728, minFilter: undefined, uvSet: 1 });
    expect(rounded(normalMap.transform)).to.eql([0, -2, 3, 0, 0.5, 0.25]);
  });

  it('makes room for any two UV sets, and warns of a third', async () => {
    const png = await picture([['red']]);
    const model = await load(
      glb((file) => {
        const [normalTexture, occlusionTexture, emissiveTexture] = [3, 0, 1].map((texCoord) =>
          file.texture(png, { texCoord }),
        );
        const attributes = { TEXCOORD_3: file.accessor(repeat([3, 3]), 'VEC2') };
        file.square({ attributes, material: { normalTexture, occlusionTexture, emissiveTexture } });
      }),
    );
    const { geometry, material } = firstPrimitive(model);
    expect([material.normalMap.uvSet, material.occlusionMap.uvSet, geometry.vertices.uv1.array[0]]).to.eql([1, 0, 3]);
    expect(model.warnings.join()).to.contain('two other UV sets');
  });

  it('reads WebP and AVIF, and falls back on the plain picture', async () => {
    const webp = await picture([['lime']], { type: 'image/webp' });
    const png = await picture([['red']]);
    const material = await materialOf((file) => {
      const emissiveTexture = file.texture('absent.webp', { extension: 'EXT_texture_webp' });
      file.json.textures[0].source = file.add('images', { uri: dataUrl(png, 'image/png') });
      const normalTexture = file.texture(webp, { extension: 'EXT_texture_webp' });
      return {
        emissiveTexture,
        normalTexture,
        occlusionTexture: file.texture(AVIF, { extension: 'EXT_texture_avif' }),
      };
    });
    expect(await pixelOf(material.emissiveMap.image)).to.eql([255, 0, 0, 255]);
    expect((await pixelOf(material.normalMap.image))[1]).to.be.closeTo(255, 3);
    expect((await pixelOf(material.occlusionMap.image))[1]).to.be.closeTo(128, 4);
  });

  it('decodes a picture once, however often it is listed', async () => {
    const body = glb((file) =>
      file.square({ material: { normalTexture: file.texture('a.png'), emissiveTexture: file.texture('a.png') } }),
    );
    const { material } = firstPrimitive(await load(body, 'a.glb', { 'a.png': await picture([['red']]) }));
    expect(material.normalMap.image).to.include({ width: 8 }).and.equal(material.emissiveMap.image);
  });

  it('warns of textures that are missing, damaged or at a forbidden URI, and keeps the model', async () => {
    const images = ['absent.png', new Uint8Array(SQUARE.indices), 'file:///picture.png'];
    const model = await load(
      glb((file) =>
        images.map((image) =>
          file.square({ material: { emissiveFactor: [1, 1, 1], emissiveTexture: file.texture(image) } }),
        ),
      ),
    );
    expect(primitivesOf(model).map(({ material }) => material.emissive)).to.eql(repeat([[0, 0, 0]], 3));
    const [missing, damaged, forbidden] = model.warnings.sort();
    expect(missing).to.match(/absent\.png.*404/);
    expect(damaged).to.match(/Texture 1.*damaged/);
    expect(forbidden).to.match(/file:\/\/\/picture\.png.*not a relative/);
  });
});
