// What goes into `compileProgram()` and what comes out. The GLSL is ES 3.00 with no `#version`, precision, attribute,
// uniform or `main()`: the host writes those around it. Every name in it starts with `sl_`.

import type { Position } from './error.ts';

/** A piece of a file. `line` is that of its first character. */
export interface Source extends Position {
  text: string;
}

export interface ProgramRequest {
  /** The `CGINCLUDE` or `HLSLINCLUDE` blocks in force, and last the program's own. */
  blocks: Source[];
  /** `CGPROGRAM` brings in Unity's variables unasked, and `HLSLPROGRAM` doesn't. */
  language: 'cg' | 'hlsl';
  /** The pass's `LightMode` tag, which defines a macro such as `UNITY_PASS_FORWARDBASE`. */
  lightMode?: string;
  /** The material's keywords. Only those that a pragma declares take effect. */
  keywords?: readonly string[];
  /** Unset, it is linear if the program includes URP's library, and else gamma. */
  colorSpace?: ColorSpace;
  /** Finds an author's own include file, named in the file `from`. */
  include?: (path: string, from: string) => Source | undefined;
}

export type ColorSpace = 'gamma' | 'linear';

export interface Program {
  vertex: Stage;
  fragment: Stage;
  colorSpace: ColorSpace;
  /** One list for each `multi_compile` or `shader_feature`. The empty string stands for `_`. */
  keywordSets: string[][];
  /** Set for a surface shader. Any `blend` but `opaque` also means `ZWrite Off`. */
  surface?: { blend: SurfaceBlend; options: string[] };
}

/** `fade` is SrcAlpha OneMinusSrcAlpha, `premultiplied` is One OneMinusSrcAlpha, and `add` is One One. */
export type SurfaceBlend = 'opaque' | 'fade' | 'premultiplied' | 'add';

/**
 * The host declares `uniforms`, and defines `reads` and `hooks`, before `glsl`. Its `main()` fills in the uniforms that
 * it made plain globals, and the `inputs`, and then calls the entry:
 *
 * - `vec4 sl_vertex()` writes the varyings, and returns Direct3D's clip position.
 * - `vec4 sl_fragment()` returns the first target's colour, or discards.
 */
export interface Stage {
  glsl: string;
  /** Where each line of `glsl` came from. */
  lines: (Position | undefined)[];
  /** Only those that the stage reads, Unity's own among them. */
  uniforms: Uniform[];
  reads: TextureRead[];
  /** For each of these, `glsl` declares a global `vec4 sl_in_NAME`. A scalar goes in x. */
  inputs: Input[];
  hooks: Hook[];
  /** True if `glsl` declares `float sl_depth`, and leaves a Direct3D depth in it. */
  writesDepth: boolean;
  discards: boolean;
  /** True if `glsl` declares `vec3 sl_emission`, and leaves in it the part of the colour that the surface gives off. */
  emits: boolean;
  /** How many varyings it declares. Each is at most a `vec4`. */
  varyings: number;
}

/**
 * `FRAGCOORD` is Direct3D's `SV_Position`: pixels, the depth, and the clip position's w. `FACE` is 1 for a front face and
 * -1 for a back one. These two are the fragment stage's, and the others are the vertex stage's.
 */
export type Input =
  'POSITION' | 'NORMAL' | 'TANGENT' | 'COLOR' | `TEXCOORD${number}` | 'VERTEXID' | 'INSTANCEID' | 'FRAGCOORD' | 'FACE';

/**
 * - `float sl_shadow()`: the share of the main light that reaches this fragment.
 * - `vec3 sl_environment(vec3 direction, float perceptualRoughness)`: the light from a direction in Unity's world, in the
 *   program's colour space.
 */
export type Hook = 'shadow' | 'environment';

export interface Uniform {
  /** As in the HLSL, such as `_Color` or `unity_ObjectToWorld`. */
  name: string;
  /** Its name in the GLSL. */
  glsl: string;
  /**
   * `float`, `vecN` or `matRxC`, even where the HLSL says `int` or `bool`. A GLSL column holds an HLSL row, so a matrix is
   * the transpose of the one that GLSL would multiply a column vector by.
   */
  type: string;
  /** Set for an array. */
  length?: number;
}

export type TextureKind = '2D' | '3D' | 'Cube' | '2DArray';

/** One way in which a stage reads one texture. The host defines the function, so it can flip, decode or stand in. */
export interface TextureRead {
  /** As in the HLSL, such as `_MainTex`. */
  texture: string;
  kind: TextureKind;
  /** The `SamplerState`'s name, such as `sampler_MainTex` or `sampler_point_repeat`, if there is one. */
  sampler?: string;
  /** The vertex stage uses only `lod`, `grad`, `fetch` and `size`. */
  how: 'sample' | 'bias' | 'lod' | 'grad' | 'fetch' | 'size';
  /**
   * The function's head. `p` is a `vec2` for 2D, and else a `vec3`. By `how`, it is one of: `vec4 f(p)`,
   * `vec4 f(p, float bias)`, `vec4 f(p, float lod)`, `vec4 f(p, dx, dy)`, `vec4 f(ivec p, int lod)`, `vec3 f(int lod)`.
   */
  signature: string;
}
