// glTF-Transform trusts its input, so everything that it will follow or allocate is checked first.
import { Accessor, ComponentTypeToTypedArray, type GLTF } from '@gltf-transform/core';
import { checkLimit, MAX_DATA_BYTES, MAX_NODES, MAX_TEXTURES, MAX_VERTICES } from '../limits.ts';
import { meshoptOf } from './buffers.ts';
import { type Asset, at, type Json } from './container.ts';

const SUPPORTED =
  /^(KHR_(draco_mesh_compression|mesh_quantization|texture_(basisu|transform)|lights_punctual|materials_(unlit|emissive_strength|pbrSpecularGlossiness|transmission|volume|ior|dispersion|clearcoat|sheen|specular|iridescence|anisotropy|variants))|(EXT|KHR)_meshopt_compression|EXT_(texture_(webp|avif)|mesh_gpu_instancing))$/;

export const DRACO = 'KHR_draco_mesh_compression';

const isCount = (value: number) => Number.isInteger(value) && value >= 0;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const listPrimitives = (json: Json) => (json.meshes ?? []).flatMap((mesh) => mesh.primitives ?? []);

export const elementBytes = ({ type, componentType }: Pick<GLTF.IAccessor, 'type' | 'componentType'>) =>
  Accessor.getElementSize(type) * ComponentTypeToTypedArray[componentType]?.BYTES_PER_ELEMENT;

function checkLimits(json: Json): void {
  const primitives = listPrimitives(json);
  for (const kind of ['nodes', 'meshes', 'materials', 'skins', 'animations', 'scenes'] as const) {
    checkLimit(json[kind]?.length ?? 0, MAX_NODES, kind);
  }
  checkLimit(primitives.length, MAX_NODES, 'primitives');
  checkLimit(json.images?.length ?? 0, MAX_TEXTURES, 'textures');

  const positions = new Set(primitives.map((primitive) => json.accessors?.[primitive.attributes?.POSITION]));
  checkLimit(sum([...positions].map((accessor) => accessor?.count ?? 0)), MAX_VERTICES, 'vertices');

  const sizes = (json.accessors ?? []).map((accessor, index) => {
    if (!isCount(accessor.count) || !elementBytes(accessor))
      throw new Error(`accessor ${index} has no valid count or type`);
    return accessor.count * elementBytes(accessor);
  });
  const unpacked = (json.bufferViews ?? [])
    .map(meshoptOf)
    .map((view) => (view ? Math.abs(view.count * view.byteStride) || 0 : 0));
  checkLimit(Math.max(sum(sizes), sum(unpacked)), MAX_DATA_BYTES, 'bytes of geometry and animation');
}

function checkReferences(json: Json): void {
  const refer = (list: unknown[] | undefined, kind: string, indices: (number | undefined)[] = []) => {
    for (const index of indices) if (index !== undefined) at(list, index, kind);
  };
  refer(json.scenes, 'scene', [json.scene]);
  for (const scene of json.scenes ?? []) refer(json.nodes, 'node', scene.nodes);
  for (const node of json.nodes ?? []) {
    refer(json.nodes, 'node', node.children);
    refer(json.meshes, 'mesh', [node.mesh]);
    refer(json.skins, 'skin', [node.skin]);
  }
  for (const { attributes = {}, targets = [], indices, material } of listPrimitives(json)) {
    refer(json.accessors, 'accessor', [indices, ...[attributes, ...targets].flatMap((set) => Object.values(set))]);
    refer(json.materials, 'material', [material]);
  }
  for (const skin of json.skins ?? []) {
    refer(json.nodes, 'node', skin.joints);
    refer(json.accessors, 'accessor', [skin.inverseBindMatrices]);
  }
  for (const { samplers = [], channels = [] } of json.animations ?? []) {
    for (const { input, output } of samplers) refer(json.accessors, 'accessor', [input, output]);
    for (const { sampler, target } of channels) {
      at(samplers, sampler, 'animation sampler');
      refer(json.nodes, 'node', [target.node]);
    }
  }
}

/** Peels off nodes whose parents have all gone. Any that remain are in a cycle, or hang from one. */
function checkTree({ nodes = [] }: Json): void {
  const parents = new Uint32Array(nodes.length);
  for (const node of nodes) for (const child of new Set(node.children)) parents[child]++;
  const shared = parents.findIndex((count) => count > 1);
  const peeled = nodes.filter((_, index) => !parents[index]);
  for (const node of peeled)
    for (const child of new Set(node.children)) if (!--parents[child]) peeled.push(nodes[child]);
  if (peeled.length < nodes.length)
    throw new Error(`its nodes form a cycle, at or above node ${parents.findIndex(Boolean)}`);
  if (shared >= 0) throw new Error(`node ${shared} has more than one parent`);
}

/** All that can be checked before any other file is fetched. */
export function checkJson(json: Json): void {
  const missing = json.extensionsRequired?.filter((name) => !SUPPORTED.test(name)).join(' and ');
  if (missing) throw new Error(`it requires the unsupported extension ${missing}`);
  checkLimits(json);
  checkReferences(json);
  checkTree(json);
}

export function checkAccessors({ json, views }: Asset): void {
  json.accessors?.forEach((accessor, index) => {
    const checkSpan = (span: GLTF.IAccessor) => {
      const { bufferView, byteOffset = 0, count } = span;
      const { length } = at(views, bufferView, 'buffer view');
      const size = elementBytes(span);
      const stride = json.bufferViews![bufferView!].byteStride ?? size;
      const fits = isCount(byteOffset) && stride >= size && byteOffset + (count - 1) * stride + size <= length;
      if (!fits || count > accessor.count) throw new Error(`accessor ${index} is out of range of its buffer view`);
    };
    if (accessor.bufferView !== undefined) checkSpan(accessor);
    const { sparse } = accessor;
    if (!sparse) return;
    // Spelled out, or the library would take the offset of the accessor itself.
    sparse.indices.byteOffset ??= 0;
    sparse.values.byteOffset ??= 0;
    checkSpan({ ...sparse.indices, count: sparse.count, type: 'SCALAR' });
    checkSpan({ ...accessor, ...sparse.values, count: sparse.count });
  });
}
