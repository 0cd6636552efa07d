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

// Fuses nested effects and the base program into one pair of shaders.

export interface Recipe {
  /** Innermost first. */
  effects: Effect[];
  /** The function that stands in for base colour and lighting, and which of `effects` has it. */
  pass?: { name: string; slot: number };
  /** Switches in the base program, such as `UNLIT` and `MORPH`. */
  defines: string[];
}

export type ShaderPair = [vertex: string, fragment: string];

export const hooks = ['vertex', 'uv', 'color', 'glow', 'alpha'];

/** A record holds a texel of links, then an address and a hover weight for each effect. */
export const recordSize = (effectCount: number): number => 1 + Math.ceil(effectCount / 2);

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

/** Each effect's lines are numbered from 1, as a file of their own, so that errors give the author's line. */
const listing = (effects: Effect[]) =>
  [...new Set(effects)].map((effect) => `\n#line 1 1\n${codeOf(effect).source}\n#line 1 0\n`).join('');

/** `spareVaryings` parameters reach fragments as varyings, the cheapest way; any further ones are looked up there. */
function stageFunctions({ effects, pass }: Recipe, spareVaryings: number) {
  const varyings: string[] = [];
  const viaVarying = (lookup: string) => {
    if (!varyings.includes(lookup) && varyings.length < spareVaryings) varyings.push(lookup);
    return varyings.includes(lookup) ? `v_${varyings.indexOf(lookup)}` : lookup;
  };

  const call = (slot: number, name: string) => {
    const effect = effects[slot];
    const { prefix, uniforms, names } = codeOf(effect);
    if (!names.has(name)) return '';
    const read = name === 'vertex' ? String : viaVarying;
    const link = `stored(record+${1 + (slot >> 1)})`;
    const loads = uniforms.map(({ name, type, size, offset }) => {
      const texel = read(`stored(int(${link}.${'xz'[slot % 2]})+${offset >> 2})`);
      return `${prefix}${name}=${type}(${texel}.${'xyzw'.slice(offset % 4, (offset % 4) + size)});`;
    });
    const hover = `hover=${effect.hover || effect.partValue ? `${read(link)}.${'yw'[slot % 2]}` : '0.'};`;
    // Holes that an effect makes are no surface, unless its own passes decide that.
    const holes = name === 'alpha' && !effect.surface ? 'if(s.alpha<=0.)discard;' : '';
    return `${hover}${effect.hover === 'only' ? 'if(hover>0.)' : ''}{${loads.join('')}${prefix}${name}(s);${holes}}`;
  };
  const stage = (title: string, body: string) => `void run${title}(inout Surface s,int record){${body}}`;
  const hookStage = (title: string) => stage(title, effects.map((_, slot) => call(slot, title.toLowerCase())).join(''));

  const fragment =
    (pass ? stage('Pass', call(pass.slot, pass.name)) : hookStage('Color')) +
    ['Uv', 'Glow', 'Alpha'].map(hookStage).join('');
  const declare = (direction: string) => varyings.map((_, index) => `flat ${direction} vec4 v_${index};`).join('');
  const assignments = varyings.map((lookup, index) => `v_${index}=${lookup};`).join('');
  return {
    vertex: `${declare('out')}void passParameters(int record){${assignments}}${hookStage('Vertex')}\n`,
    fragment: `${declare('in')}${fragment}\n`,
  };
}

export function meshShaders(recipe: Recipe, maxVaryings: number): ShaderPair {
  const { effects, pass } = recipe;
  const defines = [
    ...recipe.defines,
    `RECORD_SIZE ${recordSize(effects.length)}`,
    ...(pass ? ['PASS', `PASS_${pass.name}`] : []),
  ];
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
  screenPair(fragmentCommon + listing(recipe.effects) + stageFunctions(recipe, 0).fragment + screenFragment, [
    `PASS_${recipe.pass!.name}`,
  ]);

export const paintShaders = (shader: string): ShaderPair => screenPair(`${shader}\n${paintFragment}`);
