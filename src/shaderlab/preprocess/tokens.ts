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

const TOKEN = new RegExp(
  [
    /(\r\n?|\n)/,
    // Web pages add zero-width spaces to listings. `\s` has their non-breaking ones, and the byte order mark.
    /((?:[^\S\r\n]|\u200b)+|\/\/[^\r\n]*)/,
    /(\/\*[^]*?(?:\*\/|$)|\\[^\S\r\n]*(?:\r\n?|\n))/,
    /([A-Za-z_]\w*)/,
    /(0[xX]\w+|1\.#INF|(?:\d+\.(?![xr]+\b)\d*|\.?\d+)(?:[eE][+-]?\d+)?\w*)/,
    /("[^"\r\n]*")/,
    /<<=?|>>=?|\+\+|--|&&|\|\||##|::|\.\.\.|[-+*/%&|^<>=!]=|[^]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function tokenize({ text, file, line }: Source): Token[] {
  const tokens: Token[] = [];
  let first = true;
  let spaced = false;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const found = match[0];
    if (match[1]) {
      line++;
      first = spaced = true;
    } else if (match[2]) {
      spaced = true;
    } else if (match[3]) {
      if (found[0] === '/' && !found.endsWith('*/')) fail('This comment is never closed', { file, line });
      line += found.split(/\r\n?|\n/).length - 1;
      spaced = true;
    } else {
      const kind = match[4] ? 'name' : match[5] ? 'number' : match[6] ? 'string' : 'symbol';
      tokens.push({ kind, text: found, file, line, first, spaced });
      first = spaced = false;
    }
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
