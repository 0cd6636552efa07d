import common from '../../shaders/common.glsl?raw';
import fragmentCommon from '../../shaders/fragment.glsl?raw';
import meshFragment from '../../shaders/mesh.frag.glsl?raw';
import meshVertex from '../../shaders/mesh.vert.glsl?raw';
import paintFragment from '../../shaders/paint.frag.glsl?raw';
import pbr from '../../shaders/pbr.glsl?raw';
import screenFragment from '../../shaders/screen.frag.glsl?raw';
import screenVertex from '../../shaders/screen.vert.glsl?raw';
import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import { stageFunctions } from './stage-functions.ts';

// Fuses nested effects and the base program into one pair of shaders.

export interface Recipe {
  /** Those with hooks, innermost first. If `looped`, each only once, and records say which to run. */
  effects: Effect[];
  looped?: boolean;
  /** The function that stands in for base colour and lighting, and the effect that has it. */
  pass?: { name: string; effect: Effect };
  /** Switches in the base program, such as `UNLIT` and `MORPH`. */
  defines: string[];
}

export type ShaderPair = [vertex: string, fragment: string];

const BASE_VARYINGS = 9;
const MOST_VARYINGS = 24;

const head = (varying: string, defines: string[]) =>
  `#version 300 es\n${defines.map((name) => `#define ${name}\n`).join('')}${common.replaceAll('VARYING', varying)}\n`;

/** The vertex stage compiles an effect's other hooks too, so it needs harmless doubles of what only fragments have. */
const forVertexStage = (source: string) =>
  source
    .replace(/\bdiscard\b/g, '')
    .replace(/\b(dFd[xy]|fwidth)\b/g, 'abs')
    .replace(/\bgl_FragCoord\b/g, 'vec4(0)')
    .replace(/\bgl_FrontFacing\b/g, 'true')
    .replace(/\bgl_FragDepth\b/g, 'hover');
const FRAGMENT_DOUBLES =
  'vec2 pixel(){return vec2(0);}float layerDepth(vec2 o){return 1.;}float eyeDepth(float d){return d;}vec4 picture(vec2 u){return vec4(0);}';

export const effectsIn = ({ effects, pass }: Recipe): Effect[] => [
  ...new Set(pass ? [pass.effect, ...effects] : effects),
];

/** Each effect's lines are numbered from 1, as a file of their own, so that errors give the author's line. */
const listing = (effects: Effect[]) =>
  effects.map((effect) => `\n#line 1 1\n${codeOf(effect).source}\n#line 1 0\n`).join('');

export function meshShaders(recipe: Recipe, maxVaryings: number): ShaderPair {
  const { pass } = recipe;
  const effects = effectsIn(recipe);
  const defines = [...recipe.defines, ...(pass ? ['PASS', `PASS_${pass.name}`] : [])];
  if (effects.some(({ opens }) => opens)) defines.push('OPENS');
  const stages = stageFunctions(recipe, Math.min(maxVaryings, MOST_VARYINGS) - BASE_VARYINGS);
  const movers = forVertexStage(listing(effects.filter((effect) => codeOf(effect).names.has('vertex'))));
  return [
    head('out', defines) + (movers && FRAGMENT_DOUBLES + movers) + stages.vertex + meshVertex,
    head('in', defines) +
      fragmentCommon +
      (defines.includes('PBR') ? pbr : '') +
      listing(effects) +
      stages.fragment +
      meshFragment,
  ];
}

const screenPair = (fragment: string, defines: string[] = []): ShaderPair => [
  `#version 300 es\n${screenVertex}`,
  head('', defines).replaceAll('flat ', '') + fragment,
];

export const screenShaders = (recipe: Recipe): ShaderPair =>
  screenPair(fragmentCommon + listing(effectsIn(recipe)) + stageFunctions(recipe, 0).fragment + screenFragment, [
    `PASS_${recipe.pass!.name}`,
  ]);

export const paintShaders = (shader: string): ShaderPair => screenPair(`${shader}\n${paintFragment}`);
