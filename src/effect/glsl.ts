import { idOf, memoizeWeakly } from '../util/cached.ts';
import type { Effect } from './effect.ts';

export interface Uniform {
  name: string;
  type: string;
  /** How many floats it takes; 0 for a sampler, and for a type that cannot be a parameter. */
  size: number;
  /** Where it starts among the effect's floats. It never straddles two texels. */
  offset: number;
}

/** An effect's GLSL, made safe to share a program with any other. */
export interface EffectCode {
  /** Goes before every global name that the effect declares, so that effects can't collide. */
  prefix: string;
  /** Line for line the author's, with all uniforms but samplers turned into plain globals. */
  source: string;
  /** Its `void` functions: a uniform may be called `glow` without being that hook. */
  names: Set<string>;
  uniforms: Uniform[];
  /** The per-vertex numbers that it declares as `in float`, which are plain globals too. */
  scalars: string[];
  /** How many texels its parameters take. They end with a matrix for each of its `spaces`. */
  texels: number;
  /** The fields of `Surface` that it mentions, among those that give the position in other axes. */
  spaces: string[];
  hasHooks: boolean;
  discards: boolean;
  /** Whether it takes derivatives, or reads a texture at the mipmap that they choose. */
  differentiates: boolean;
  /** The fields of `Surface` that it mentions, among those that cost something to supply. */
  reads: Record<'uv' | 'emissive', boolean>;
}

export const hooks = ['vertex', 'uv', 'color', 'glow', 'alpha'];

const sizes: Record<string, number> = { float: 1, int: 1, bool: 1, vec2: 2, vec3: 3, vec4: 4 };

/** The base program supplies these, though authors often declare them. */
const SUPPLIED = /\buniform\s+(\w+\s+)+(time|hover|resolution|pixelRatio)\s*;/g;
/** Comments, and what the base program declares itself: the version, extensions and precision. */
const STRIPPED = /\/\/.*|\/\*[^]*?\*\/|#\s*(version|extension).*|\bprecision\s[^;]*;/g;

const blankOut = (text: string) => text.replace(/[^\n]+/g, ' ');

/** The source without directives, initialisers or anything in brackets: `uniform float a,b;void f;`. */
function topLevelOf(source: string): string {
  let depth = 0;
  let outer = '';
  for (const piece of source.replace(/#(.*\\\n)*.*/g, '').split(/([()[\]{}])/)) {
    if (/^[([{]$/.test(piece)) depth++;
    else if (/^[)\]}]$/.test(piece)) outer += --depth ? '' : piece === '}' ? ';' : ' ';
    else if (!depth) outer += piece;
  }
  return outer.replace(/=[^,;]*/g, '');
}

function parseGlsl(glsl: string, prefix: string): EffectCode {
  const source = glsl.replace(/\r\n?/g, '\n').replace(STRIPPED, blankOut).replace(SUPPLIED, blankOut);
  const names = new Set(Array.from(source.matchAll(/#\s*define\s+(\w+)/g), (match) => match[1]));
  const uniforms: Uniform[] = [];
  const scalars: string[] = [];
  let floats = 0;

  for (const statement of topLevelOf(source).split(';')) {
    const pieces = statement.split(',').map((piece) => piece.match(/\w+/g) ?? []);
    const type = pieces[0].at(-2) ?? '';
    for (const words of pieces) {
      const name = words.at(-1);
      if (!name) continue;
      names.add(name);
      if (pieces[0][0] === 'in' && type === 'float') scalars.push(name);
      if (pieces[0][0] !== 'uniform') continue;
      const size = Object.hasOwn(sizes, type) ? sizes[type] : 0;
      if ((floats % 4) + size > 4) floats += 4 - (floats % 4);
      uniforms.push({ name, type, size, offset: floats });
      floats += size;
    }
  }

  const rename = (text: string) =>
    text.replace(/(\.\s*)?\b[a-z_]\w*/gi, (word) => (names.has(word) ? prefix + word : word));
  const functions = new Set(source.match(/(?<=\bvoid\s+)\w+/g));
  const mentions = (field: string) => RegExp(`\\.\\s*${field}\\b`).test(source);
  const reads = { uv: mentions('uv'), emissive: mentions('emissive') };
  const spaces = ['local', 'bounds'].filter(mentions);
  return {
    prefix,
    // A field keeps its name, even when the effect has a global that is called the same.
    source: source
      .replace(/\buniform\b(?!\s+(\w+p\s+)?sampler2D\b)/g, '')
      .replace(/\bin(?=\s+(\w+p\s+)?float\b)/g, '')
      // The scene may lie anywhere in the canvas that all scenes share.
      .replace(/\bgl_FragCoord\b/g, 'p_fragCoord')
      .split(/(\bstruct\b[^}]*})/)
      .map((piece, isStruct) => (isStruct % 2 ? piece.replace(/\b\w+\b(?=\s*[\w{\]])/g, rename) : rename(piece)))
      .join(''),
    names: functions,
    uniforms,
    scalars,
    texels: Math.ceil(floats / 4) + spaces.length * 3,
    spaces,
    hasHooks: hooks.some((hook) => functions.has(hook)),
    discards: /\bdiscard\b/.test(source),
    differentiates: /\b(dFd[xy]|fwidth|texture(Proj)?(Offset)?)\b/.test(source),
    reads,
  };
}

export const codeOf = memoizeWeakly((effect: Effect) => parseGlsl(effect.shader, `e${idOf(effect)}x`));

export const hasHook = (effect: Effect, hook: string): boolean => codeOf(effect).names.has(hook);

export const isSampler = ({ type }: Uniform): boolean => type === 'sampler2D';

export const samplerCount = (effect: Effect): number => codeOf(effect).uniforms.filter(isSampler).length;
