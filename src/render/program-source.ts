import common from '../../shaders/common.glsl?raw';
import fragmentCommon from '../../shaders/fragment.glsl?raw';
import lighting from '../../shaders/lighting.glsl?raw';
import meshFragment from '../../shaders/mesh.frag.glsl?raw';
import meshVertex from '../../shaders/mesh.vert.glsl?raw';
import screenFragment from '../../shaders/screen.frag.glsl?raw';
import screenVertex from '../../shaders/screen.vert.glsl?raw';
import surface from '../../shaders/surface.glsl?raw';
import type { Effect } from '../effect/effect.ts';
import { codeOf, hasHook } from '../effect/glsl.ts';
import { endLoopsOnDiscard, withDiscardLast } from './defer-discard.ts';
import { hookCalls } from './hook-calls.ts';
import { materialLayout, partFields, partTexel } from './material-layout.ts';
import { meshFields } from './mesh-layout.ts';
import { effectsIn, type ProgramKey, scalarsIn } from './program-key.ts';

// Fuses nested effects and the base program into one pair of shaders.

export type ShaderPair = [vertex: string, fragment: string];

/** Those of common.glsl, and two for `gl_FragCoord` and `gl_FrontFacing`, which some drivers count. */
const BASE_VARYINGS = 12;
/** Desktop GPUs report 30 or more. A few are left spare, for any that a driver adds itself. */
const MOST_VARYINGS = 26;

/** With this as the fragment stage, compilers drop all the work behind the varyings. */
const NO_FRAGMENTS = '#version 300 es\nvoid main(){}';

const head = (varying: string, defines: string[]) =>
  `#version 300 es\n${defines.map((name) => `#define ${name}\n`).join('')}${common.replaceAll('VARYING', varying)}\n` +
  meshFields.uniform('u_mesh');

/** The vertex stage compiles an effect's other hooks too, so it needs stubs for what only fragments have. */
const forVertexStage = (source: string) =>
  source
    .replace(/\bdiscard\b/g, '')
    .replace(/\b(dFd[xy]|fwidth)\b/g, 'abs')
    .replace(/\btexture\b/g, 'unbiased')
    .replace(/\bp_fragCoord\b/g, 'vec4(0)')
    .replace(/\bgl_FrontFacing\b/g, 'true')
    .replace(/\bgl_FragDepth\b/g, 'hover');
const FRAGMENT_STUBS =
  'vec2 pixel(){return vec2(0);}float layerDepth(vec2 o){return 1.;}float eyeDepth(float d){return d;}vec4 picture(vec2 u){return vec4(0);}' +
  'vec4 unbiased(sampler2D s,vec2 u){return texture(s,u);}vec4 unbiased(sampler2D s,vec2 u,float b){return texture(s,u);}';

/** Two effects may each have a pass of one name. `PASS_name` must then be defined only for the one that is drawing. */
function sourceIn(effect: Effect, pass: ProgramKey['pass']): string {
  const hasSameName = effect !== pass?.effect && effect.passes?.some(({ name }) => name === pass?.name);
  const { source, discards } = codeOf(effect);
  const own = hasSameName ? source.replaceAll('PASS_', 'OWN_') : source;
  return discards ? endLoopsOnDiscard(own) : own;
}

/** Each effect's lines are numbered from 1, as a file of their own, so that errors give the author's line. */
export const listing = (effects: Effect[], pass?: ProgramKey['pass']) =>
  effects.map((effect) => `\n#line 1 1\n${sourceIn(effect, pass)}\n#line 1 0\n`).join('');

const withMain = (ordinary: string, own?: string) =>
  own ? `${ordinary.replace('void main', 'void meshMain')}\n${own}` : ordinary;

function meshShaders(programKey: ProgramKey, maxVaryings: number): ShaderPair {
  const { pass, modules = [] } = programKey;
  const effects = effectsIn(programKey);
  const defines = [
    ...programKey.defines,
    ...modules.map(({ name }) => name),
    ...(pass ? ['PASS', `PASS_${pass.name}`] : []),
  ];
  const { fieldGlsl, mapGlsl } = materialLayout(modules);
  const calls = hookCalls(programKey, Math.min(maxVaryings, MOST_VARYINGS) - BASE_VARYINGS, scalarsIn(programKey));
  const vertexHooks = forVertexStage(
    listing(
      effects.filter((effect) => hasHook(effect, 'vertex')),
      pass,
    ),
  );
  const vertex = [
    head('out', defines),
    fieldGlsl,
    partFields.glsl((index) => `dataTexel(links.z+${index})`),
    vertexHooks && FRAGMENT_STUBS + vertexHooks,
    calls.vertex,
    withMain(meshVertex, modules.find(({ vertexMain }) => vertexMain)?.vertexMain),
  ];
  const fragment = [
    head('in', defines),
    fieldGlsl,
    partFields.glsl(partTexel),
    fragmentCommon,
    mapGlsl,
    surface,
    ...modules.map(({ glsl }) => glsl),
    lighting,
    listing(effects, pass),
    calls.fragment,
  ];
  const main = withMain(meshFragment, modules.find(({ fragmentMain }) => fragmentMain)?.fragmentMain);
  return [
    vertex.join('\n'),
    defines.includes('SHAPE_ONLY')
      ? NO_FRAGMENTS
      : withDiscardLast(fragment.join('\n'), main, defines.includes('DISCARD')),
  ];
}

/** For a full-screen pass. `fragment` follows common.glsl and fragment.glsl, and has `main()`. */
export const screenShaders = (fragment: string, defines: string[] = []): ShaderPair => [
  `#version 300 es\n${screenVertex}`,
  `${head('', defines).replace(/\b(flat|centroid) /g, '')}${fragmentCommon}\n${fragment}`,
];

export function shadersFor(programKey: ProgramKey, maxVaryings: number): ShaderPair {
  if (programKey.modules) return meshShaders(programKey, maxVaryings);
  const hooks = listing(effectsIn(programKey), programKey.pass) + hookCalls(programKey, 0).fragment;
  return screenShaders(withDiscardLast(hooks, screenFragment), [`PASS_${programKey.pass!.name}`]);
}
