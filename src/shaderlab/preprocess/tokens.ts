import { fail, type Position } from '../error.ts';
import type { Source } from '../program.ts';

export interface Token extends Position {
  /** A `symbol` is an operator, or any other character: a stray one is an error only if the parser comes to it. */
  kind: 'name' | 'number' | 'string' | 'symbol' | 'end';
  text: string;
  /** True for the first token of a line, where `#` starts a directive. */
  first: boolean;
  /** True after white space, which tells `#define A (x)` from `#define A(x)`. */
  spaced: boolean;
}

/** With the non-breaking and zero-width spaces that web pages add to listings, and the byte order mark. */
const SPACE = /[ \t\v\f\u00a0\u2000-\u200b\u2028\u2029\u202f\u3000\ufeff]*/;

const PIECES = [
  /(\r\n?|\n)/,
  /(\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|\\[^\S\r\n]*(?:\r\n?|\n)|$)/,
  /([A-Za-z_]\w*)/,
  /(0[xX]\w+|1\.#INF|(?:\d+\.(?![xr]+\b)\d*|\.?\d+)(?:[eE][+-]?\d+)?\w*)/,
  /("[^"\r\n]*")/,
  /(<<=?|>>=?|\+\+|--|&&|\|\||##|::|\.\.\.|[-+*/%&|^<>=!]=|[^])/,
];

/** Its groups are: a line's end, something to pass over, a name, a number, a string and a symbol. */
const TOKEN = new RegExp(`${SPACE.source}(?:${PIECES.map(({ source }) => source).join('|')})`, 'y');

export function tokenize({ text, file, line }: Source): Token[] {
  const tokens: Token[] = [];
  let first = true;
  let spaced = false;
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < text.length) {
    const match = TOKEN.exec(text)!;
    const found = match[3] ?? match[6] ?? match[4] ?? match[5];
    const skipped = match[2];
    if (found) {
      const kind = match[3] ? 'name' : match[6] ? 'symbol' : match[4] ? 'number' : 'string';
      tokens.push({ kind, text: found, file, line, first, spaced: spaced || found.length < match[0].length });
      first = false;
    } else if (match[1]) {
      line++;
      first = true;
    } else if (!skipped.startsWith('//')) {
      if (skipped[0] === '/' && !skipped.endsWith('*/')) fail('This comment is never closed', { file, line });
      line += skipped.split(/\r\n?|\n/).length - 1;
    }
    spaced = !found;
  }
  return tokens;
}

/** A copy that errors will report at another place. */
export function moved({ kind, text, first, spaced }: Token, { file, line }: Position): Token {
  return { kind, text, file, line, first, spaced };
}

/** Tokens as text again, with one space wherever there was any. */
export function spell(tokens: Token[]): string {
  return tokens.map(({ text, spaced }, index) => (spaced && index ? ` ${text}` : text)).join('');
}

/** Cuts tokens into directives, each starting with its `#`, and the runs of code between them. */
export function splitDirectives(tokens: Token[]): Token[][] {
  const pieces: Token[][] = [];
  let start = 0;
  for (let index = 1; index <= tokens.length; index++) {
    const next = tokens[index];
    if (next && !(next.first && (next.text === '#' || isDirective(tokens[start])))) continue;
    pieces.push(tokens.slice(start, index));
    start = index;
  }
  return pieces;
}

export const isDirective = ({ first, text }: Token): boolean => first && text === '#';
