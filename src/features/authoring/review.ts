import {
  type BuiltInEffect,
  codeOf,
  type Effect,
  type EffectCode,
  findStrayPass,
  hooks,
  isSampler,
  nearestNames,
  type Uniform,
} from '../../core/index.ts';
import { bodyOf } from './bodies.ts';
import { withoutComments } from './script-text.ts';
import { attributeOf, declarationOf, lineAt, uniformType } from './uniform-types.ts';

// Finds what is wrong with an author's GLSL that the compiler would miss, or would blame on another line.

/** In characters. A long hand-written shader has a fiftieth of this. */
const LONGEST_SHADER = 500_000;
const TAKES_SURFACE = /\b(\w+)\s+e\d+x(\w+)\s*\(\s*([^)]*Surface)/g;
const GLOBAL =
  /^(accesskey|autocapitalize|autocorrect|autofocus|class|contenteditable|dir|draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|item(id|prop|ref|scope|type)|lang|nonce|part|popover|role|slot|spellcheck|style|tabindex|title|translate|writingsuggestions|(aria|data)-.*)$/;
const SUPPLIED = /^(time|hover|resolution|pixelRatio)$/;
const NEXT_DECLARATION =
  /(?<![=,(?:+*/\s-])\s+(uniform|const|struct|precision|void|bool|u?int|float|[biu]?vec\d|mat\d)\s+\w/;
const closers: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

type Problem = [at: number, what: string] | undefined;

function checkBrackets({ source }: EffectCode): Problem {
  // Either branch of a conditional may open a bracket.
  if (/#\s*(else|elif)/.test(source)) return undefined;
  const open: number[] = [];
  for (const { 0: bracket, index } of source.matchAll(/[()[\]{}]/g)) {
    const last = open.at(-1);
    if (closers[bracket]) open.push(index);
    else if (last === undefined) return [index, `"${bracket}" closes nothing`];
    else if (closers[source[last]] === bracket) open.pop();
    else if (source[last] === '{') return [index, `"${bracket}" closes nothing`];
    else break;
  }
  if (open.length) return [open.at(-1)!, `"${source[open.at(-1)!]}" is never closed`];
  const end = source.trimEnd();
  // A directive needs none, and a backslash carries it over to the next line.
  const lastLine = end.replaceAll('\\\n', '').split('\n').at(-1)!;
  return /[;}]$|^\s*#/.test(lastLine) ? undefined : [end.length, '";" is missing'];
}

/** A uniform that runs on into the next declaration would be read with that one's name and type. */
function checkUniformEnds(effect: Effect): Problem {
  const glsl = withoutComments(effect.shader).replace(/#(.*\\\n)*.*/g, (directive) => directive.replace(/.+/g, ''));
  for (const { 0: head, 1: rest, index } of glsl.matchAll(/\buniform\s+\w+\s+\w(?=([^;]*))/g)) {
    const end = rest.search(NEXT_DECLARATION);
    if (end < 0) continue;
    const line = glsl.slice(0, index + head.length + end).split('\n').length;
    return [codeOf(effect).source.split('\n', line).join('\n').length, '";" is missing'];
  }
  return undefined;
}

/** Constructs of a complete GLSL program, or of a preprocessor, which hooks cannot have. */
const FOREIGN: [pattern: RegExp, advice: string][] = [
  [/#\s*include\b/, 'there is no #include. Put that GLSL here, or in a script of its own before this one'],
  [
    /\bvoid\s+e\d+xmain\s*\(/,
    'there is no main(). Write a hook, such as "void color(inout Surface s)", and set s.color in it',
  ],
  [
    /(?<=^[ \t]*|;[ \t]*)((flat|smooth|centroid)\s+)?(varying|attribute|in|out)\s[\w\s,]*;/m,
    'a shader has no inputs or outputs of its own. Use the fields of Surface, such as s.uv, s.normal and s.color. A number that the file has for each vertex is read as "in float name;"',
  ],
];

function checkForeign({ source }: EffectCode): Problem {
  // A shader that serves other tools too may keep these in a section that is off.
  const active = source.replace(/#\s*if[^]*?#\s*endif/g, (section) => ' '.repeat(section.length));
  const [pattern, advice] = FOREIGN.find(([pattern]) => pattern.test(active)) ?? [];
  return pattern && [active.search(pattern), advice!];
}

function checkSignatures(effect: Effect): Problem {
  const called = [...hooks, ...(effect.passes ?? []).map(({ name }) => name)];
  for (const { 1: returned, 2: name, 3: parameter, index } of codeOf(effect).source.matchAll(TAKES_SURFACE)) {
    if (!called.includes(name)) continue;
    if (returned !== 'void' || !/\binout\b/.test(parameter)) return [index, `write "void ${name}(inout Surface s)"`];
  }
  return undefined;
}

/** A global that only `vertex` sets compiles, but fragments never see its value. */
function checkVaryings(effect: Effect): Problem {
  const code = codeOf(effect);
  const [, vertex] = bodyOf(code, 'vertex');
  const rest = code.source.replace(vertex, '');
  // Such a parameter could set it too.
  if (/\b(in)?out\s+(?!\s|Surface)/.test(rest)) return undefined;
  // The name in a declaration follows its type.
  const setting = RegExp(`(?<=[;{})]\\s{0,200}|^\\s*|else\\s+)${code.prefix}(\\w+)[.\\w]*\\s*[-+*/]?=(?!=)`, 'g');
  const readers = [...hooks.slice(1), ...(effect.passes ?? []).map(({ name }) => name)].map((name) =>
    bodyOf(code, name?.match(/^\w+$/)?.[0]),
  );
  for (const name of new Set(Array.from(vertex.matchAll(setting), (match) => match[1]))) {
    const word = RegExp(`\\b${code.prefix}${name}\\b`);
    const isSet = RegExp(`${word.source}[.\\w]*\\s*[-+*/]?=(?!=)`).test(rest);
    const [start, text] = readers.find(([, text]) => word.test(text)) ?? [];
    if (isSet || !text) continue;
    const advice = 'Work it out here again, from s.local, s.position, s.normal or s.uv';
    return [start! + text.search(word), `"${name}" is set in the vertex hook, which cannot pass values on. ${advice}`];
  }
  return undefined;
}

function checkUniforms(effect: Effect, uniforms: Uniform[], taken: Set<string>): Problem {
  const code = codeOf(effect);
  for (const uniform of uniforms) {
    const { name, type, size } = uniform;
    const attribute = attributeOf(uniform);
    const index = declarationOf(uniform, code);
    const isArray = code.source.slice(0, index).trimEnd().endsWith(']') || /^\w+\s*\[/.test(code.source.slice(index));
    const say = (what: string): Problem => [index, `the uniform "${name}" ${what}`];
    if (!size && !isSampler(uniform)) {
      return say(`is a ${type}, but only float, int, bool, vec2, vec3, vec4 and sampler2D can be attributes`);
    }
    if (isArray) return say('is an array, which cannot be an attribute');
    if (code.names.has(name)) return say('is called the same as a function. Give it another name');
    if (SUPPLIED.test(name)) return say('is supplied already, so leave it out');
    if (
      !attribute ||
      taken.has(attribute) ||
      GLOBAL.test(attribute) ||
      (attribute.startsWith('on') && attribute in HTMLElement.prototype)
    ) {
      return say(`would be the attribute "${attribute}", which is taken. Give it another name`);
    }
    if (Number.isNaN(uniformType(uniform, effect).fallback)) return say('needs plain numbers for its default');
    taken.add(attribute);
  }
  return undefined;
}

function checkPasses(effect: Effect): string | undefined {
  const hook = effect.passes?.find(({ name }) => hooks.includes(name!));
  if (hook)
    return `The pass "${hook.name}" is named after a hook, which runs by itself. Give its function another name.`;
  const stray = findStrayPass(effect);
  if (!stray) return undefined;
  if (!stray.name) return 'A screen pass needs the name of a function, such as "void invert(inout Surface s)".';
  const functions = [...codeOf(effect).names].filter((name) => !hooks.includes(name));
  const [nearest] = nearestNames(stray.name, functions);
  const advice = nearest ? `Did you mean "${nearest}"?` : `Write "void ${stray.name}(inout Surface s)".`;
  return `The pass "${stray.name}" has no function in the shader. ${advice}`;
}

export const refuseLength = (glsl: string): string | undefined =>
  glsl.length > LONGEST_SHADER
    ? `The shader is longer than ${LONGEST_SHADER.toLocaleString('en')} characters.`
    : undefined;

/** Why an effect cannot be used, if it cannot, on an element that has these attributes and needs them for `uniforms`. */
export function review(effect: Effect, attributes: string[], uniforms = codeOf(effect).uniforms): string | undefined {
  const code = codeOf(effect);
  const problem =
    (effect.shader ? checkBrackets(code) : undefined) ??
    checkUniformEnds(effect) ??
    checkForeign(code) ??
    checkSignatures(effect) ??
    checkVaryings(effect) ??
    checkUniforms(effect, uniforms, new Set(attributes));
  if (problem) return `The shader cannot be used, at line ${lineAt(code, problem[0])}: ${problem[1]}.`;
  // An effect that plans its own passes lists them under any name.
  return (effect as BuiltInEffect).plan ? undefined : checkPasses(effect);
}
