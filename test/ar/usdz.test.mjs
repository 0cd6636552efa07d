import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshGPUInstancing, KHRMaterialsVariants } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { vec3 } from 'gl-matrix';
import { assertClose, boxOf, levelsAt, openPage, press, site, usdzOf } from './support.mjs';

const toLinear = (srgb) => ((srgb + 0.055) / 1.055) ** 2.4;

/** Red and green above, blue and a transparent yellow below. */
const QUADRANTS = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 0],
];
const texels = Array.from({ length: 64 * 64 }, (_, at) => QUADRANTS[((at >> 5) & 1) + (at >> 11) * 2]);
const image = Buffer.from(encode({ width: 64, height: 64, data: Uint8Array.from(texels.flat()) }));
site.files['/quadrants.png'] = image;

/** Serves a model of unit squares that face +z. Their corners run from the top left, row by row. */
async function serveModel(path, build) {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const scene = gltf.createScene();
  const values = (type, array) =>
    gltf
      .createAccessor('', buffer)
      .setType(type)
      .setArray(Array.isArray(array) ? Float32Array.from(array) : array);
  function square(name) {
    const primitive = gltf
      .createPrimitive()
      .setAttribute('POSITION', values('VEC3', [0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0]))
      .setAttribute('NORMAL', values('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]))
      .setAttribute('TEXCOORD_0', values('VEC2', [0, 0, 1, 0, 0, 1, 1, 1]))
      .setIndices(values('SCALAR', Uint16Array.of(0, 2, 1, 1, 2, 3)))
      .setMaterial(gltf.createMaterial());
    const node = gltf.createNode(name).setMesh(gltf.createMesh().addPrimitive(primitive));
    scene.addChild(node);
    return { node, primitive, material: primitive.getMaterial() };
  }
  build({ gltf, scene, square, values });
  site.files[path] = Buffer.from(await new NodeIO().registerExtensions(ALL_EXTENSIONS).writeBinary(gltf));
}

/** Each triangle winds anticlockwise about its vertices' normals. */
function assertWinding({ points, normals, indices }) {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => points[index]);
    const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    assertClose(vec3.normalize(normal, normal), normals[indices[at]]);
  }
}

test('a scene stands on the floor at its true size, behind a link that Safari takes for Quick Look', async () => {
  const { link, type, metres, up, meshes } = await usdzOf(
    `<effect-mesh shape="box" scale="200 100 50" position="500 300 0" color="#ff8000" metalness="0.25" roughness="0.75"></effect-mesh>
     <effect-mesh shape="box" scale="-100 100 100" position="650 300 0" opacity="0.6"></effect-mesh>`,
    'ar-scale="0.001"',
  );
  assert.deepEqual([link.rel, link.children, type, metres, up], ['ar', ['img'], 'model/vnd.usdz+zip', 1, 'Y']);
  assert.match(link.href, /^blob:.*#allowsContentScaling=0$/);
  assertClose(boxOf(meshes[0]), [-0.15, 0, -0.025, 0.05, 0.1, 0.025], 1e-6);
  assertClose(boxOf(meshes[1]), [0.05, 0, -0.05, 0.15, 0.1, 0.05], 1e-6);
  meshes.forEach(assertWinding);
  const { diffuseColor, metallic, roughness, opacity } = meshes[0].inputs;
  assertClose([...diffuseColor, metallic, roughness, opacity], [1, toLinear(128 / 255), 0, 0.25, 0.75, 1]);
  assertClose(meshes[1].inputs.opacity, 0.6);
});

test('it has the variant, colours, moves and hidden parts of the moment', async () => {
  await serveModel('/parts.glb', ({ gltf, square }) => {
    const variants = gltf.createExtension(KHRMaterialsVariants);
    const blue = gltf.createMaterial().setBaseColorFactor([0, 0, 0.5, 1]);
    const mapping = variants.createMapping().setMaterial(blue).addVariant(variants.createVariant('Blue'));
    square('Seat').primitive.setExtension('KHR_materials_variants', variants.createMappingList().addMapping(mapping));
    for (const name of ['2 "legs" }', 'Hidden', 'Faded']) square(name);
  });
  const { meshes } = await usdzOf(
    `<effect-mesh src="parts.glb" hide-parts="Hidden">
       <part-style parts="2*" color="red"></part-style><part-style parts="Faded" opacity="0"></part-style>
     </effect-mesh>`,
    '',
    () => {
      document.querySelector('effect-mesh').setAttribute('variant', 'Blue');
      document.querySelector('part-style').setAttribute('move', '0 2 0');
    },
  );
  assert.deepEqual(
    meshes.map(({ name }) => name),
    ['Seat_0', '_2__legs____1'],
  );
  assertClose(meshes[0].inputs.diffuseColor, [0, 0, 0.5]);
  assertClose(meshes[1].inputs.diffuseColor, [1, 0, 0]);
  assertClose(boxOf(meshes[1]), [-0.5, 2, 0, 0.5, 3, 0]);
});

test('textures keep their way up, with factors, cut-outs and backs', async () => {
  await serveModel('/maps.glb', ({ gltf, square }) => {
    const texture = gltf.createTexture().setImage(image).setMimeType('image/png');
    const { material } = square('Leaf');
    material.setBaseColorTexture(texture).setBaseColorFactor([toLinear(0.5), 1, 1, 1]);
    material.setMetallicRoughnessTexture(texture).setRoughnessFactor(0.4).setNormalTexture(texture);
    material.setAlphaMode('MASK').setAlphaCutoff(0.3).setDoubleSided(true);
  });
  const [leaf] = (await usdzOf('<effect-mesh src="maps.glb"></effect-mesh>')).meshes;
  assert.equal(leaf.indices.length, 12);
  assertWinding(leaf);
  assertClose(leaf.inputs.opacityThreshold, 0.3);
  leaf.points.forEach(([x, y], vertex) => {
    const [red, green, blue, alpha] = QUADRANTS[+(x > 0) + 2 * (y < 0.5)];
    assertClose(levelsAt(leaf, 'diffuseColor', vertex, 0.5), [red / 2, green, blue], 4);
    assertClose(levelsAt(leaf, 'normal', vertex, 0.5), [red, green, blue], 1);
    const numbers = ['roughness', 'metallic', 'opacity'].map((name) => levelsAt(leaf, name, vertex, 0.5)[0]);
    assertClose(numbers, [green * 0.4, blue, alpha], 1);
  });
});

test('an image that needs no change keeps its own file, and one that does gets a new one', async () => {
  const data = Buffer.alloc(16 * 16 * 4, Uint8Array.of(40, 120, 200, 255));
  const photo = jpeg.encode({ width: 16, height: 16, data }, 90).data;
  await serveModel('/photo.glb', ({ gltf, square }) => {
    const texture = gltf.createTexture().setImage(photo).setMimeType('image/jpeg');
    square('Print').material.setBaseColorTexture(texture).setMetallicRoughnessTexture(texture).setRoughnessFactor(0.5);
  });
  const [print] = (await usdzOf('<effect-mesh src="photo.glb"></effect-mesh>')).meshes;
  assert.deepEqual(Buffer.from(print.inputs.diffuseColor.file, 'base64').subarray(-100), photo.subarray(-100));
  assertClose(levelsAt(print, 'roughness', 0, 0.5), [60, 60, 60], 3);
});

test('a texture is projected on a model without UVs, and tiled as its element says', async () => {
  site.files['/bare.obj'] = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
  const [mesh] = (
    await usdzOf('<effect-mesh src="bare.obj" texture="quadrants.png" texture-repeat="2 3"></effect-mesh>')
  ).meshes;
  assertWinding(mesh);
  mesh.points.forEach(([x, y], vertex) => assertClose(mesh.uvs.st[vertex], [(x + 0.5) * 2, y * 3]));
});

test('skins, morphs, GPU instances and vertex colours are baked', async () => {
  await serveModel('/posed.glb', ({ gltf, scene, square, values }) => {
    const each = (...vertex) => [vertex, vertex, vertex, vertex].flat();
    const skinned = square('Skinned');
    const joint = gltf.createNode().setScale([2, 3, 1]);
    scene.addChild(joint);
    skinned.node.setSkin(gltf.createSkin().addJoint(joint));
    skinned.primitive.setAttribute('JOINTS_0', values('VEC4', new Uint8Array(16)));
    skinned.primitive.setAttribute('WEIGHTS_0', values('VEC4', each(1, 0, 0, 0)));

    const morphed = square('Morphed');
    morphed.primitive.addTarget(gltf.createPrimitiveTarget().setAttribute('POSITION', values('VEC3', each(0, 2, 0))));
    morphed.node.getMesh().setWeights([0.25]);

    const copies = gltf.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    const painted = square('Painted');
    painted.node.setExtension('EXT_mesh_gpu_instancing', copies);
    copies.setAttribute('TRANSLATION', values('VEC3', [0, 0, 0, 0, 2, 0]));
    painted.primitive.setAttribute('COLOR_0', values('VEC3', [1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1]));
  });
  const { meshes } = await usdzOf('<effect-mesh src="posed.glb"></effect-mesh>');
  assertClose(
    meshes.map(boxOf).flat(),
    [-1, 0, 0, 1, 3, 0, -1, 0.5, 0, 0, 1.5, 0, -1, 0, 0, 0, 1, 0, -1, 2, 0, 0, 3, 0],
  );
  meshes[2].points.forEach(([, y], vertex) =>
    assertClose(levelsAt(meshes[2], 'diffuseColor', vertex), y > 0.5 ? [255, 0, 0] : [0, 0, 255], 0),
  );
});

test('a scene with no faces says so, and keeps its button', async () => {
  site.files['/line.obj'] = 'v 0 0 0\nv 1 1 0\nl 1 2\n';
  const page = await openPage('<effect-scene buttons="ar"><effect-mesh src="line.obj"></effect-mesh></effect-scene>');
  const warned = new Promise((resolve) => page.on('console', (line) => /AR could/.test(line.text()) && resolve(line)));
  await press(page);
  assert.match((await warned).text(), /no faces/);
  assert(await page.$('effect-scene >>> [title="View in your room"]'));
  await page.close();
});
