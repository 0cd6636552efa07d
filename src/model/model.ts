// What every shape and loader produces: plain data that knows nothing of GL or the DOM.
// A model is shared by all the elements that show it, so nothing changes it once it has loaded.

export type NumberArray = Float32Array | Int8Array | Uint8Array | Int16Array | Uint16Array;

/** One tightly packed value per vertex. */
export interface VertexData {
  array: NumberArray;
  size: number;
  /** Whether integers stand for 0..1 (or −1..1). */
  normalized?: boolean;
}

export interface Vertices {
  position: VertexData;
  /** Without normals, faces are shaded flat. */
  normal?: VertexData;
  tangent?: VertexData;
  /** As in glTF, v points down the image. */
  uv0?: VertexData;
  uv1?: VertexData;
  /** Linear light, with or without alpha. */
  color?: VertexData;
  joints?: VertexData;
  /** They sum to 1. */
  weights?: VertexData;
  /** In merged geometry, the number of the part that the vertex belongs to: one 16-bit integer. */
  slot?: VertexData;
  /** Further numbers, one for each vertex, in lower case. An effect reads `_name` by declaring `in float name;`. */
  [scalar: `_${string}`]: VertexData | undefined;
}

/** Offsets from the rest shape, three floats per vertex. */
export interface MorphTarget {
  position?: Float32Array;
  normal?: Float32Array;
  tangent?: Float32Array;
}

/** The first `mode` that has faces. */
export const POINTS = 0;
export const TRIANGLES = 4;

export interface Geometry {
  /** The glTF and GL number: 0 points, 1 lines, 2 line loop, 3 line strip, 4 triangles, 5 strip, 6 fan. */
  mode: number;
  vertices: Vertices;
  indices?: Uint8Array | Uint16Array | Uint32Array;
  targets?: MorphTarget[];
  /** At most one front face lies under any pixel, so finding the nearest surface needs no pass. */
  convex?: boolean;
  /** No face can lie in the plane of another shape's face, so drawing order cannot decide a depth tie. */
  curved?: boolean;
  /** Its image wraps around it, so that a built-in tile must go round twice to keep its proportions. */
  wrapped?: boolean;
}

/** GLSL that paints a tile once on the GPU: `vec4 paint(vec2 uv, int variant)`, with v pointing up. */
export interface Painting {
  shader: string;
  variant: number;
  size: number;
  /** Images that it reads, as `u_input0` and so on. */
  inputs?: TextureMap[];
}

/** Blocks that the GPU samples as they are. */
export interface CompressedImage {
  width: number;
  height: number;
  /** The WebGL extensions that have its format. */
  extensions: string[];
  /** GL's numbers for that format: as plain values, and as sRGB colours. */
  formats: [linear: number, srgb: number];
  /** Its mipmaps, largest first. */
  levels: Uint8Array[];
}

/** Without its first `level` mipmaps. */
export const fromLevel = (image: CompressedImage, level: number): CompressedImage => ({
  ...image,
  width: image.width >> level,
  height: image.height >> level,
  levels: image.levels.slice(level),
});

/** What GL uploads. */
export type Texels = ImageBitmap | ImageData | HTMLImageElement | CompressedImage;

/** An image that is kept as its file, and is decoded only for as long as it takes to upload. */
export interface StoredImage {
  readonly width: number;
  readonly height: number;
  /** Whether it has see-through areas. */
  readonly hasAlpha: boolean;
  /** Present if it stays compressed on the GPU. `lastLevel` is the coarsest that a texture can begin with. */
  readonly blocks?: { bytesPerTexel: number; lastLevel: number };
  /** Present if it is a file that browsers decode, and was not scaled down. */
  readonly file?: Blob;
  /** What can be had without waiting, if anything: its texels, or a smaller copy. */
  readonly atHand?: Texels;
  /** Lends its texels until `work` ends. Only so many are decoded at a time, so `work` must not wait for others. */
  use<T>(work: (texels: Texels) => T | Promise<T>): Promise<T>;
  /** New texels, out of turn. A bitmap is the caller's to close. */
  decode(): Promise<Texels>;
}

/** Stands for an image that is on its way. A map that has one is drawn as if it were not there. */
export interface PendingImage {
  /** Its number among the file's images. */
  pending: number;
}

/** Not premultiplied, not flipped and not colour-managed. */
export type TextureImage = StoredImage | Painting | PendingImage;

export const isPending = (image: TextureImage): image is PendingImage => 'pending' in image;

/** A `wrapS` or `wrapT`. */
export const CLAMP_TO_EDGE = 0x812f;

export interface TextureMap {
  image: TextureImage;
  /** Which UV set it reads; 0 when absent. */
  uvSet?: number;
  /** `[a, b, c, d, e, f]` for u′ = a·u + c·v + e and v′ = b·u + d·v + f, with v pointing down. */
  transform?: number[];
  /** GL numbers, as in a glTF sampler. Repeating and trilinear when absent. */
  wrapS?: number;
  wrapT?: number;
  minFilter?: number;
  magFilter?: number;
}

type Rgb = [number, number, number];

/** glTF's material extensions. Each is absent unless it changes the look. A map multiplies the factor beside it. */
export interface MaterialLayers {
  /** The index of refraction; 1.5 when absent. As in glTF, 0 stands for infinity. */
  ior?: number;
  /** The map's red. A scene makes glass a blended material, and keeps its own `alphaMode` here. */
  transmission?: { factor: number; map?: TextureMap; alphaMode?: Material['alphaMode'] };
  /** Only with `transmission`. Thickness is in the mesh's units and the map's green; the distance may be infinite. */
  volume?: { thickness: number; thicknessMap?: TextureMap; attenuationColor: Rgb; attenuationDistance: number };
  /** Only with `volume`: 20 over the Abbe number. */
  dispersion?: number;
  /** Strength in `map`'s red, roughness in `roughnessMap`'s green. */
  clearcoat?: {
    factor: number;
    map?: TextureMap;
    roughness: number;
    roughnessMap?: TextureMap;
    normalMap?: TextureMap;
    normalScale: number;
  };
  /** `colorMap` is sRGB; roughness is in `roughnessMap`'s alpha. */
  sheen?: { color: Rgb; colorMap?: TextureMap; roughness: number; roughnessMap?: TextureMap };
  /** Strength in `map`'s alpha; `colorMap` is sRGB. */
  specular?: { factor: number; map?: TextureMap; color: Rgb; colorMap?: TextureMap };
  /** Strength in `map`'s red. `thicknessMap`'s green runs from the least thickness to the most, in nanometres. */
  iridescence?: {
    factor: number;
    map?: TextureMap;
    ior: number;
    thicknessMin: number;
    thicknessMax: number;
    thicknessMap?: TextureMap;
  };
  /** The rotation is in radians. The map has a direction in red and green, and strength in blue. */
  anisotropy?: { strength: number; rotation: number; map?: TextureMap };
}

/** A field of a material, or of one of its layers. */
export interface MaterialField {
  layer?: keyof MaterialLayers;
  key: string;
}

/** One that clips change. `emissive` has a colour and a strength; a map has an offset, a rotation and a scale. */
export interface AnimatedField extends MaterialField {
  /** Its numbers among the model's `materialValues`. */
  offset: number;
  size: number;
  /** Whether it is a map, or the factor of an emissive one. */
  isTextured: boolean;
}

/** glTF's metallic-roughness material. Colours are in linear light. */
export interface Material extends MaterialLayers {
  name: string;
  baseColor: [number, number, number, number];
  emissive: Rgb;
  metalness: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff: number;
  twoSided: boolean;
  unlit: boolean;
  /**
   * Makes it a specular-glossiness material: `baseColor` is then the diffuse colour, `roughness` is
   * 1 − glossiness, and `surfaceMap` holds the specular colour (sRGB) with glossiness in alpha.
   */
  glossColor?: Rgb;
  /** How far its bright areas show their own colour whatever the light, from 0 to 1. */
  selfLit?: number;
  /** Whether its image takes the place of the geometry's colours too. */
  ignoresVertexColors?: boolean;
  animated?: AnimatedField[];
  baseMap?: TextureMap;
  /** Roughness in green, metalness in blue. */
  surfaceMap?: TextureMap;
  normalMap?: TextureMap;
  occlusionMap?: TextureMap;
  emissiveMap?: TextureMap;
}

export interface Primitive {
  geometry: Geometry;
  material: Material;
  /** What it wears instead, in each of the model's variants that changes it. */
  variants?: Map<string, Material>;
}

export interface Mesh {
  name: string;
  primitives: Primitive[];
}

export interface Skin {
  /** Indices into the model's nodes. */
  joints: number[];
  /** A column-major 4 × 4 matrix per joint. */
  inverseBind: Float32Array;
}

/** A glTF punctual light. It stands at its node's origin and shines along −z. */
export interface Light {
  type: 'directional' | 'point' | 'spot';
  color: Rgb;
  /** Lux if directional, otherwise candela. */
  intensity: number;
  /** May be infinite. */
  range: number;
  /** Of a spot, in radians from its axis. */
  innerConeAngle: number;
  outerConeAngle: number;
}

export interface ModelNode {
  /** Exactly as authored; empty when it has none. */
  name: string;
  /** Index of the parent, which always comes earlier; −1 for a root. */
  parent: number;
  translation: ArrayLike<number>;
  /** A quaternion: x, y, z, w. */
  rotation: ArrayLike<number>;
  scale: ArrayLike<number>;
  mesh?: Mesh;
  skin?: Skin;
  light?: Light;
  /** Only if a clip shows and hides it, with all below it: 1 or 0 at rest. */
  visible?: number;
  /** Whether a clip can mirror it, or undo its mirroring. */
  flips?: boolean;
  /** Rest weights, one for each morph target of the mesh. */
  weights?: ArrayLike<number>;
  /** GPU instancing: a column-major 4 × 4 matrix per copy, applied before the node's own. */
  copies?: Float32Array;
}

export interface Channel {
  /** For a material's channel it is −1, and `offset` says which of the model's `materialValues` it writes. */
  node: number;
  offset?: number;
  path: 'translation' | 'rotation' | 'scale' | 'visible' | 'weights' | 'material';
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
}

export interface Clip {
  name: string;
  duration: number;
  channels: Channel[];
}

export interface Model {
  nodes: ModelNode[];
  clips: Clip[];
  /** The numbers of all its materials' animated fields, at rest. */
  materialValues?: number[];
  /** The names of its material variants. */
  variants?: string[];
  /** What is missing from a model that can be drawn all the same, such as a texture. */
  warnings: string[];
  /** The URLs of the other files that it was read from, by the URIs that it gives them. */
  files?: Map<string, string>;
  /** It draws nothing, and takes the place of a model on its way, so that the GPU can get ready meanwhile. */
  isPlaceholder?: boolean;
  /** It is measured and ordered like any other, but never drawn. */
  isInvisible?: boolean;
  /** Shared by the placeholder, the partial models and the final model of one download, which share what is on the GPU. */
  loadId?: object;
}

export const createMaterial = (settings?: Partial<Material>): Material => ({
  name: '',
  baseColor: [1, 1, 1, 1],
  emissive: [0, 0, 0],
  metalness: 0,
  roughness: 0.5,
  normalScale: 1,
  occlusionStrength: 1,
  alphaMode: 'OPAQUE',
  alphaCutoff: 0.5,
  twoSided: false,
  unlit: false,
  ...settings,
});

export const createNode = (settings?: Partial<ModelNode>): ModelNode => ({
  name: '',
  parent: -1,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  ...settings,
});

export const vertexCountOf = ({ vertices: { position } }: Geometry): number => position.array.length / 3;
