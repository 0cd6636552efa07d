// Writes the GLSL around a compiled pass: its uniforms, its inputs, its textures and its entry points.
import common from '../../../shaders/shader-lab/common.glsl?raw';
import fragmentMain from '../../../shaders/shader-lab/fragment.glsl?raw';
import screenMain from '../../../shaders/shader-lab/screen.vert.glsl?raw';
import vertexMain from '../../../shaders/shader-lab/vertex.glsl?raw';
import { type EffectCode, swizzle } from '../../core/index.ts';
import type { Input, Program, Stage, Uniform } from '../../shaderlab/program.ts';
import type { Blending } from './blending.ts';
import { ENGINE_DECLARATIONS, ENGINE_VALUES, SCREEN_VALUES } from './engine.ts';
import { type ParameterTable, rowName, shapeOf } from './parameters.ts';
import type { Textures } from './textures.ts';

/** What all the passes of a shader share. `code` says where the table's rows are stored. */
export interface Linkage {
  table: ParameterTable;
  code: EffectCode;
  textures: Textures;
  isScreen: boolean;
}

/** `#line` numbers the stages of each pass as files. 0 and 1 are those of the base program and of other effects. */
export const FIRST_FILE = 2;

const INPUTS: Partial<Record<Input, string>> = {
  POSITION: 'vec4(v.position,1)',
  NORMAL: 'vec4(v.normal,0)',
  TANGENT: 'v.tangent',
  COLOR: 'vec4(labFromLinear(v.color.rgb),v.color.a)',
  TEXCOORD0: 'vec4(v.uv0,0,1)',
  VERTEXID: 'vec4(gl_VertexID)',
  INSTANCEID: 'vec4(gl_InstanceID)',
  FRAGCOORD: 'vec4(pixel(),labDepthAt(labDistance),u_perspective>0.?labDistance:1.)',
  FACE: 'vec4(gl_FrontFacing?1:-1)',
};
/** Unity gives a mesh's last UVs in place of any that it lacks. */
const FURTHER_UVS = '\n#ifdef LAB_UV1\nvec4(v.uv1,0,1)\n#else\nvec4(v.uv0,0,1)\n#endif\n';

const FRAGMENT_HOOKS =
  '\n#ifdef LAB_LIT\nfloat sl_shadow(){return keyShade;}\n#else\nfloat sl_shadow(){return 1.;}\n#endif\n#ifdef LAB_REFLECTS\n' +
  'vec3 sl_environment(vec3 d,float r){return labFromLinear(LAB_DIMMING*u_ambient*glossAround(turned(unit(d)*vec3(1,1,-1)),sat(r*r)));}\n#endif\n';
/** The environment's functions are the fragment stage's, so a vertex sees a room that is evenly grey. */
const VERTEX_HOOKS =
  'float sl_shadow(){return 1.;}vec3 sl_environment(vec3 d,float r){return labFromLinear(u_ambient*.5);}';

/** The texture that a uniform such as `_MainTex_TexelSize` describes. */
export const describedTexture = (name: string): string | undefined => /^(.+)_(TexelSize|HDR)$/.exec(name)?.[1];

/** `carry` gives the fragment stage a `vec4` that the vertex stage has. */
function valueOf(uniform: Uniform, linkage: Linkage, carry: (glsl: string) => string): string {
  const { table, code, textures, isScreen } = linkage;
  const { name, type } = uniform;
  const index = table.stored.findIndex((parameter) => parameter.name === name);
  if (index >= 0) {
    const rows = Array.from({ length: shapeOf(table.stored[index].uniform!)[0] }, (_, row) => {
      const { offset, size } = code.uniforms.find((each) => each.name === rowName(index, row))!;
      return `${carry(`dataTexel(v.values+${offset >> 2})`)}.${swizzle(offset, size)}`;
    });
    // Another pass may declare it with more numbers than this one.
    return `${type}(${rows.join()})`;
  }
  const known = (isScreen ? SCREEN_VALUES : ENGINE_VALUES).get(name);
  if (known?.startsWith('v.to')) {
    return `${type}(mat4(${[0, 1, 2].map((row) => carry(`transpose(${known})[${row}]`)).join()},0,0,0,1))`;
  }
  if (known)
    return `${type}(${type.startsWith('mat') ? `transpose(${known})` : known.includes('v.') ? carry(known) : known})`;
  if (name.endsWith('_TexelSize')) {
    const size = textures.sizeGlsl(describedTexture(name)!);
    return `${type}(vec4(1./vec2(${size}),${size}))`;
  }
  return `${type}(${/_(HDR|ST)$/.test(name) ? 'vec4(1,1,0,0)' : 0})`;
}

function stageParts(stage: Stage, file: number, linkage: Linkage, carry: (glsl: string) => string) {
  const { uniforms, reads, inputs, glsl } = stage;
  const declarations = uniforms.map(({ glsl, type, length }) =>
    length ? `uniform ${type} ${glsl}[${length}];` : `${type} ${glsl};`,
  );
  const readers = reads.map((read) => linkage.textures.readGlsl(read));
  const loads = uniforms.map((it) => (it.length ? '' : `${it.glsl}=${valueOf(it, linkage, carry)};`));
  const given = inputs.map((name) => `sl_in_${name}=${INPUTS[name] ?? FURTHER_UVS};`);
  return {
    code: `${declarations.join('')}${readers.join('')}\n#line 1 ${file}\n${glsl}\n#line 1 0\n`,
    setUp: loads.join('') + given.join(''),
  };
}

/** What the bloom of a pass is made from, in linear light: all of an unlit colour, or what a lit one gives off. */
function emissionOf({ fragment, vertex }: Program): string {
  const isLit = [...vertex.uniforms, ...fragment.uniforms].some(({ name }) => name === '_WorldSpaceLightPos0');
  const whole = 'toLinear(labToSrgb(max(result.rgb,0.)))';
  if (fragment.emits) return 'toLinear(labToSrgb(max(sl_emission,0.)))';
  return isLit ? `max(${whole}-1.,0.)` : whole;
}

/** `spare` varyings may carry stored values, which is the cheapest way. Any further ones are looked up by each fragment. */
export function passGlsl(program: Program, index: number, blending: Blending, linkage: Linkage, spare: number) {
  const carried: string[] = [];
  const carry = (glsl: string) => {
    const isStored = glsl.startsWith('dataTexel');
    if (isStored && !carried.includes(glsl) && carried.length >= spare) return glsl.replace('v.values', 'labValues');
    if (!carried.includes(glsl)) carried.push(glsl);
    return `v_lab${carried.indexOf(glsl)}`;
  };
  const file = FIRST_FILE + index * 2;
  const vertex = stageParts(program.vertex, file, linkage, String);
  const fragment = stageParts(program.fragment, file + 1, linkage, carry);
  const head = (direction: string) =>
    `\n${ENGINE_DECLARATIONS}\n${common}\n${linkage.textures.declarations()}` +
    carried.map((_, at) => `flat ${direction} vec4 v_lab${at};`).join('');
  const macros = {
    LIGHT: blending.light,
    COVERAGE: blending.coverage,
    OUTPUT: blending.output,
    EMISSION: emissionOf(program),
  };
  const locals = linkage.isScreen
    ? 'int labValues=int(u_draw.x);float labDistance=u_labPlanes.x;'
    : 'int labValues=int(slotOf(int(abs(v_emissive.w)),LAB_SLOT).x);float labDistance=dot(v_position-u_eyeFromOrigin,forward);';
  return {
    vertexMain: [
      head('out') + VERTEX_HOOKS + vertex.code,
      `vec4 labVertex(LabVertex v){${carried.map((glsl, at) => `v_lab${at}=${glsl};`).join('')}${vertex.setUp}return sl_vertex();}`,
      linkage.isScreen ? screenMain : vertexMain,
    ].join('\n'),
    fragmentMain: [
      head('in') + FRAGMENT_HOOKS + fragment.code,
      `vec4 labFragment(){${locals}${fragment.setUp}return sl_fragment();}`,
      ...Object.entries(macros).map(([name, glsl]) => `#define LAB_${name} (${glsl})`),
      fragmentMain,
    ].join('\n'),
  };
}
