// Three small scenes that between them need the core, an on-demand chunk, a worker and a WebAssembly decoder.
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { assertCentre } from './support.mjs';

/** A square that faces the camera, as a GLB. */
async function square(color, compressed) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0])))
    .setIndices(accessor('SCALAR', new Uint16Array([0, 1, 2, 0, 2, 3])))
    .setMaterial(document.createMaterial().setBaseColorFactor(color));
  document.createScene().addChild(document.createNode('Square').setMesh(document.createMesh().addPrimitive(primitive)));
  if (compressed) document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  return io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() }).writeBinary(document);
}

export const models = {
  '/green.glb': await square([0, 1, 0, 1], false),
  '/blue-draco.glb': await square([0, 0, 1, 1], true),
};

export const scene = (id, content, attributes = '') =>
  `<effect-scene id="${id}" shading="unlit" camera-position="0 0 5" camera-target="0 0 0" ${attributes}>
${content}
</effect-scene>\n`;

export const scenes = {
  shapes: scene(
    'shapes',
    '<effect-mesh shape="box" color="gray" position="0 0 1.5"></effect-mesh>\n<xray-view shape="sphere"></xray-view>',
  ),
  model: scene('model', '<effect-mesh src="/green.glb"></effect-mesh>', 'camera-controls'),
  draco: scene('draco', '<effect-mesh src="/blue-draco.glb"></effect-mesh>'),
};

export const allScenes = Object.values(scenes).join('');

const colors = { shapes: [62, 19, 0], model: [0, 255, 0], draco: [0, 0, 255] };

export async function assertScenes(page, ids = Object.keys(colors)) {
  for (const id of ids) await assertCentre(page, `#${id}`, colors[id]);
}

export const moduleScript = (src = '/dist/effect-scene.js') => `<script type="module" src="${src}"></script>`;

export const html = (...content) => `<!doctype html><meta charset="utf-8"><title>Test</title>${content.join('')}`;
