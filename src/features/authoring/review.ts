import type { Effect } from '../../effect/effect.ts';
import { codeOf, type EffectCode, hooks } from '../../effect/glsl.ts';
import { attributeOf, declarationOf, lineAt, uniformType } from './uniform-types.ts';

// Finds what is wrong with an author's GLSL that the compiler would miss, or would blame on another line.

const HOOK = /\b(\w+)\s+e\d+x(vertex|uv|color|glow|alpha)\s*\(\s*([^)]*Surface)/g;
const GLOBAL =
  /^(accesskey|autocapitalize|autocorrect|autofocus|class|contenteditable|dir|draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|item(id|prop|ref|scope|type)|lang|nonce|part|popover|role|slot|spellcheck|style|tabindex|title|translate|writingsuggestions|(aria|data)-.*)$/;
const SUPPLIED = /^(time|hover|resolution|pixelRatio)$/;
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
  return /[;}]$/.test(end) || /#/.test(end.slice(end.lastIndexOf('\n') + 1))
    ? undefined
    : [end.length, '";" is missing'];
}

function checkHooks({ source }: EffectCode): Problem {
  for (const { 1: returned, 2: name, 3: parameter, index } of source.matchAll(HOOK)) {
    if (returned !== 'void' || !/\binout\b/.test(parameter)) return [index, `write "void ${name}(inout Surface s)"`];
  }
  return undefined;
}

function checkUniforms(effect: Effect, taken: Set<string>): Problem {
  const code = codeOf(effect);
  for (const uniform of code.uniforms) {
    const { name, type, size } = uniform;
    const attribute = attributeOf(uniform);
    const index = declarationOf(uniform, code);
    const isArray = code.source.slice(0, index).trimEnd().endsWith(']') || /^\w+\s*\[/.test(code.source.slice(index));
    const say = (what: string): Problem => [index, `the uniform "${name}" ${what}`];
    if (!size) return say(`is a ${type}, but only float, int, bool, vec2, vec3 and vec4 can be attributes`);
    if (isArray) return say('is an array, which cannot be an attribute');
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

/** Why the GLSL cannot be used on an element that has these attributes, if it cannot. */
export function review(effect: Effect, attributes: string[]): string | undefined {
  const code = codeOf(effect);
  const problem = checkBrackets(code) ?? checkHooks(code) ?? checkUniforms(effect, new Set(attributes));
  if (problem) return `The shader cannot be used, at line ${lineAt(code, problem[0])}: ${problem[1]}.`;
  return hooks.some((hook) => code.names.has(hook))
    ? undefined
    : 'The shader defines none of the hooks vertex, uv, color, glow and alpha, such as "void color(inout Surface s)".';
}
