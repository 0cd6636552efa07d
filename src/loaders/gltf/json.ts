// The parts of a glTF file's JSON that every reader needs. rare-extensions.ts and the files that it lists have the rarer ones.
import { LoadError } from '../errors.ts';
import { conform, type Shaped } from './conform.ts';
import { OLD_VERSION } from './container.ts';
import type { Flaws } from './flaws.ts';

const BY_NAME = { '*': 0 };
const SOURCE = { source: 0 };
const SPAN = { buffer: 0, byteOffset: 0, byteLength: 0 };
const IN_VIEW = { bufferView: 0, byteOffset: 0, componentType: 0 };
const MESHOPT = { ...SPAN, count: 0, byteStride: 0, mode: '', filter: '' };
const TRANSFORM = { offset: [0], rotation: 0, scale: [0], texCoord: 0 };

export const TEXTURE_INFO = {
  index: 0,
  texCoord: 0,
  scale: 0,
  strength: 0,
  extensions: { KHR_texture_transform: TRANSFORM },
};

const ACCESSOR = { ...IN_VIEW, count: 0, type: '', sparse: { count: 0, indices: IN_VIEW, values: IN_VIEW } };

const PRIMITIVE = {
  attributes: BY_NAME,
  indices: 0,
  material: 0,
  mode: 0,
  targets: [BY_NAME],
  extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: BY_NAME } },
};

const NODE = {
  name: '',
  children: [0],
  mesh: 0,
  skin: 0,
  matrix: [0],
  translation: [0],
  rotation: [0],
  scale: [0],
  weights: [0],
  extensions: { EXT_mesh_gpu_instancing: { attributes: BY_NAME } },
};

const MATERIAL = {
  name: '',
  alphaMode: '',
  alphaCutoff: 0,
  emissiveFactor: [0],
  normalTexture: TEXTURE_INFO,
  occlusionTexture: TEXTURE_INFO,
  emissiveTexture: TEXTURE_INFO,
  pbrMetallicRoughness: {
    baseColorFactor: [0],
    metallicFactor: 0,
    roughnessFactor: 0,
    baseColorTexture: TEXTURE_INFO,
    metallicRoughnessTexture: TEXTURE_INFO,
  },
  extensions: {
    KHR_materials_unlit: {},
    KHR_materials_emissive_strength: { emissiveStrength: 0 },
    KHR_materials_pbrSpecularGlossiness: {
      diffuseFactor: [0],
      specularFactor: [0],
      glossinessFactor: 0,
      diffuseTexture: TEXTURE_INFO,
      specularGlossinessTexture: TEXTURE_INFO,
    },
  },
};

const CHANNEL = { sampler: 0, target: { node: 0, path: '', extensions: { KHR_animation_pointer: { pointer: '' } } } };

const FILE = {
  asset: { version: '' },
  extensionsRequired: [''],
  extensions: {},
  scene: 0,
  scenes: [{ nodes: [0] }],
  nodes: [NODE],
  meshes: [{ name: '', weights: [0], primitives: [PRIMITIVE] }],
  skins: [{ joints: [0], inverseBindMatrices: 0 }],
  animations: [{ name: '', channels: [CHANNEL], samplers: [{ input: 0, output: 0, interpolation: '' }] }],
  materials: [MATERIAL],
  textures: [
    {
      ...SOURCE,
      sampler: 0,
      extensions: { EXT_texture_avif: SOURCE, EXT_texture_webp: SOURCE, KHR_texture_basisu: SOURCE },
    },
  ],
  samplers: [{ wrapS: 0, wrapT: 0, minFilter: 0, magFilter: 0 }],
  images: [{ uri: '', bufferView: 0 }],
  accessors: [ACCESSOR],
  bufferViews: [
    { ...SPAN, byteStride: 0, extensions: { EXT_meshopt_compression: MESHOPT, KHR_meshopt_compression: MESHOPT } },
  ],
  buffers: [{ uri: '', byteLength: 0 }],
};

export type Json = Shaped<typeof FILE>;
export type AccessorJson = Shaped<typeof ACCESSOR> & { normalized?: unknown };
export type PrimitiveJson = Shaped<typeof PRIMITIVE>;
export type NodeJson = Shaped<typeof NODE>;
export type MaterialJson = Shaped<typeof MATERIAL> & { doubleSided?: unknown };
export type TextureInfo = Shaped<typeof TEXTURE_INFO>;
export type ChannelTarget = Shaped<typeof CHANNEL.target>;
export type Span = Shaped<typeof SPAN>;
export type MeshoptView = Shaped<typeof MESHOPT>;

/** Some exporters pad the chunk with zeros, and Python writes `NaN` and `Infinity`. */
function parseLoosely(text: string): object {
  try {
    return JSON.parse(text) as object;
  } catch {
    return JSON.parse(text.split('\0')[0].replace(/(?<=[[:,]\s*)-?(NaN|Infinity)(?=\s*[\]},])/g, 'null')) as object;
  }
}

export function parseJson(text: string, flaws: Flaws): Json {
  if (!/^\s*\{/.test(text)) throw new LoadError('it is not a glTF or GLB file');
  let parsed: { meshes?: unknown };
  try {
    parsed = parseLoosely(text);
  } catch (error) {
    throw new LoadError(`its JSON is cut off or damaged (${(error as Error).message})`);
  }
  // Version 1 kept its meshes by name, and did not always state itself.
  const hasOldMeshes = parsed.meshes && !Array.isArray(parsed.meshes);
  const json = conform(parsed, FILE, 'glTF', flaws.warn);
  const version = parseFloat(json.asset?.version ?? '');
  if (version < 2 || (!version && hasOldMeshes)) throw new LoadError(OLD_VERSION, 'unsupported');
  if (!version) throw new LoadError('it is JSON, but not glTF: it has no asset.version');
  if (version >= 3) throw new LoadError(`it is glTF ${json.asset!.version}; only glTF 2 is supported`, 'unsupported');
  return json;
}
