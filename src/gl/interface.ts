// The attributes and uniforms of every program, whatever it draws. Because the list never varies,
// regl generates the same few functions for all shaders, and the build can supply them ready made.

/** In the order of their locations. */
export const attributeNames = ['position', 'normal', 'tangent', 'uv0', 'uv1', 'color', 'joints', 'weights'] as const;

export const mapNames = ['baseMap', 'surfaceMap', 'normalMap', 'occlusionMap', 'emissiveMap'] as const;

const SAMPLER_2D = 0x8b5e;
const INT = 0x1404;
/** regl has no uniform for a whole array, but hands on a `mat4` untouched, whatever its length. */
const VEC4_ARRAY = 0x8b5c;

export const uniforms = [
  ...['store', ...mapNames, 'morphs', 'layer'].map((name) => ({ name, size: 1, type: SAMPLER_2D })),
  { name: 'material', size: 1, type: VEC4_ARRAY },
  { name: 'draw', size: 1, type: VEC4_ARRAY },
  { name: 'output', size: 1, type: INT },
];

/** What a draw writes. One program serves all three, so that the first hover compiles nothing. */
export const Output = { color: 0, depth: 1, id: 2 } as const;
export type Output = (typeof Output)[keyof typeof Output];

/** The size of the `View` block in common.glsl. */
export const VIEW_BLOCK_FLOATS = 48;
