import { fail } from '../error.ts';
import { spell, type Token } from './tokens.ts';

/** The keywords that Unity turns on by itself for one directional light with shadows. */
const ENGINE_KEYWORDS = ['DIRECTIONAL', 'SHADOWS_SCREEN', 'LIGHTPROBE_SH', '_MAIN_LIGHT_SHADOWS'];

const FORWARD_BASE = ['DIRECTIONAL', 'SHADOWS_SCREEN', 'LIGHTPROBE_SH', 'UNITY_PASS_FORWARDBASE'];

/** The keywords that a pragma brings without naming them. */
const IMPLIED = new Map([
  ['surface', FORWARD_BASE],
  ['multi_compile_fwdbase', FORWARD_BASE],
  ['multi_compile_fwdbase_fullshadows', FORWARD_BASE],
  ['multi_compile_fwdadd', ['DIRECTIONAL']],
  ['multi_compile_fwdadd_fullshadows', ['DIRECTIONAL']],
  ['multi_compile_shadowcaster', ['SHADOWS_DEPTH']],
]);

const MISSING_STAGES = new Map([
  ['geometry', 'geometry'],
  ['hull', 'tessellation'],
  ['domain', 'tessellation'],
  ['kernel', 'compute'],
  ['raytracing', 'ray tracing'],
]);

const KEYWORD_SET = /^(multi_compile|shader_feature|dynamic_branch)(_local)?(_vertex|_fragment)?$/;

/** What a program's `#pragma` lines say. Unity ignores those that it doesn't know, and so does this. */
export class Pragmas {
  /** The words after `vertex`, `fragment` and `surface`. */
  entries: Partial<Record<string, Token[]>> = {};
  keywordSets = new Map<string, string[]>();
  #enabled: string[];
  #define: (name: string, value?: string) => void;

  constructor(keywords: readonly string[], define: (name: string, value?: string) => void) {
    this.#enabled = [...keywords, ...ENGINE_KEYWORDS];
    this.#define = define;
  }

  /** Defines a pragma's macros. They hold from the program's first line, so this is called ahead of the preprocessor. */
  readKeywords([{ text: name }, ...words]: Token[]): void {
    for (const keyword of IMPLIED.get(name) ?? []) this.#define(keyword);
    if (name === 'target') this.#define('SHADER_TARGET', `${Math.round(parseFloat(words[0]?.text) * 10) || 25}`);
    const kind = KEYWORD_SET.exec(name)?.[1];
    const set = words.filter(({ kind }) => kind === 'name').map(({ text }) => (/^_+$/.test(text) ? '' : text));
    if (!kind || !set.length) return;
    if (kind !== 'multi_compile' && set.length === 1) set.unshift('');
    if (this.keywordSets.has(set.join())) return;
    this.keywordSets.set(set.join(), set);
    const chosen = set.find((keyword) => this.#enabled.includes(keyword)) ?? (set.includes('') ? '' : set[0]);
    // A dynamic branch's keywords are read by `if`, so those that are off need a value too.
    if (kind === 'dynamic_branch') for (const keyword of set) this.#define(keyword, '0');
    if (chosen) this.#define(chosen);
    if (chosen.startsWith('_MAIN_LIGHT_SHADOWS')) this.#define('MAIN_LIGHT_CALCULATE_SHADOWS');
  }

  read(tokens: Token[]): void {
    const [at, ...words] = tokens;
    const stage = MISSING_STAGES.get(at.text);
    if (stage) fail(`#pragma ${spell(tokens)}: WebGL has no ${stage} stage`, at);
    if (['vertex', 'fragment', 'surface'].includes(at.text)) {
      if (words[0]?.kind !== 'name') fail(`#pragma ${at.text} needs a function's name`, at);
      this.entries[at.text] = words;
    } else if (KEYWORD_SET.test(at.text)) {
      this.readKeywords(tokens);
    }
  }
}
