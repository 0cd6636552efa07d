import { fail, type Position } from '../error.ts';
import type { Source } from '../program.ts';

/** A `code` token is a whole block such as `CGPROGRAM … ENDCG`: `text` is its keyword, and `body` what it holds. */
export interface Token extends Position {
  kind: 'word' | 'number' | 'string' | 'sign' | 'code' | 'end';
  text: string;
  body?: string;
}

/** Blogs add spaces of no width, and `\s` has the no-break space and the byte-order mark. */
const BLANK = /[\s\u200b-\u200d\u2060]+|\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const PATTERNS = [
  ['string', /["“”][^"“”\n]*["“”]/y],
  // `2D` and `3D` are words.
  ['number', /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?f?(?!\w)/iy],
  ['word', /[\w.]+/y],
  ['sign', /[^]/y],
] as const;
const OPENS_CODE = /^(CG|HLSL|GLSL)(PROGRAM|INCLUDE)$/i;
/** A closing keyword in a comment closes nothing. */
const COMMENT_OR_END = /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b(END(?:CG|HLSL|GLSL))\b/gi;

const describe = ({ kind, text }: Token) => (kind === 'end' ? 'the end of the file' : `"${text}"`);

/** Reads ShaderLab one token ahead. Keywords are matched in any letter case. */
export class Scanner {
  token: Token;
  private readonly text: string;
  private readonly file: string;
  private line: number;
  private at = 0;

  constructor({ text, file, line }: Source) {
    this.text = text.replace(/\r\n?/g, '\n').replace(/[\u2028\u2029]/g, ' ');
    this.file = file;
    this.line = line;
    this.token = this.scan();
  }

  next(): Token {
    const { token } = this;
    this.token = this.scan();
    return token;
  }

  /** Whether the next token is this lower-case keyword, or this sign. */
  sees(text: string): boolean {
    return this.token.kind !== 'string' && this.token.text.toLowerCase() === text;
  }

  accept(text: string): boolean {
    return this.sees(text) && !!this.next();
  }

  expect(text: string): void {
    if (!this.accept(text)) this.refuse(`"${text}"`);
  }

  take(kind: Token['kind'], what: string): string {
    return this.token.kind === kind ? this.next().text : this.refuse(what);
  }

  number(): number {
    const sign = this.accept('-') ? -1 : 1;
    return sign * parseFloat(this.take('number', 'a number'));
  }

  /** Numbers in round brackets. */
  numbers(): number[] {
    const numbers = [];
    this.expect('(');
    do numbers.push(this.number());
    while (this.accept(',') && !this.sees(')'));
    this.expect(')');
    return numbers;
  }

  /** Calls `read` for each thing between braces. */
  block(read: () => void): void {
    const opening = this.token;
    this.expect('{');
    while (!this.accept('}')) {
      if (this.token.kind === 'end') fail('This "{" is never closed', opening);
      if (!this.accept(';') && !this.accept(',')) read();
    }
  }

  refuse(expected: string): never {
    return fail(`Expected ${expected}, but found ${describe(this.token)}`, this.token);
  }

  private advance(end: number): string {
    const passed = this.text.slice(this.at, end);
    for (let at = passed.indexOf('\n'); at >= 0; at = passed.indexOf('\n', at + 1)) this.line++;
    this.at = end;
    return passed;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.advance(pattern.lastIndex) : undefined;
  }

  private scan(): Token {
    while (this.match(BLANK));
    const place = { file: this.file, line: this.line };
    for (const [kind, pattern] of PATTERNS) {
      const text = this.match(pattern);
      if (!text) continue;
      if (OPENS_CODE.test(text)) return { ...place, kind: 'code', text: text.toUpperCase(), body: this.code(text) };
      return { ...place, kind, text: kind === 'string' ? text.slice(1, -1) : text };
    }
    return { ...place, kind: 'end', text: '' };
  }

  private code(keyword: string): string {
    COMMENT_OR_END.lastIndex = this.at;
    for (let found; (found = COMMENT_OR_END.exec(this.text));) {
      if (!found[1]) continue;
      const body = this.advance(found.index);
      this.at += found[1].length;
      return body;
    }
    return fail(`${keyword} has no END${OPENS_CODE.exec(keyword)![1]}`, { file: this.file, line: this.line });
  }
}
