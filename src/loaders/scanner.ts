import type { Bytes } from './download.ts';
import type { Pacer } from './pacer.ts';
import { rawText, readable } from './raw-text.ts';

const [LF, CR, SPACE, HASH, PLUS, COMMA, MINUS, DOT, SLASH, ZERO, BACKSLASH, D, E] = [
  10, 13, 32, 35, 43, 44, 45, 46, 47, 48, 92, 100, 101,
];
/** The two bytes of a no-break space, which text copied from a web page has in place of spaces. */
const [NBSP, NBSP_END] = [0xc2, 0xa0];
/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
/** About a millisecond's reading. */
const BYTES_AT_ONCE = 100_000;

/** Adds a letter, in either case, to a word's code. */
const spell = (code: number, letter: number) => (code * 61 + (letter | SPACE)) & 0xffffff;

/** What `Scanner.keyword` gives for a word. */
export const keyword = (word: string) => word.split('').reduce((code, letter) => spell(code, letter.charCodeAt(0)), 0);

const isLetter = (byte: number) => (byte | SPACE) >= 97 && (byte | SPACE) <= 122;

/** Reads lines of words and numbers straight from bytes. Making strings of them would cost several times as much. */
export class Scanner {
  private at = 0;
  private line = 1;
  private lineStart = 0;

  constructor(private readonly bytes: Bytes) {}

  /** Calls `step` at each word that it has not yet consumed, to the end of the file. */
  async run(step: () => void, pacer: Pacer): Promise<void> {
    while (this.runUntil(this.at + BYTES_AT_ONCE, step)) await pacer.pause();
  }

  private runUntil(pause: number, step: () => void): boolean {
    const { bytes } = this;
    for (;;) {
      // No keyword starts outside ASCII, so this also passes over a byte-order mark.
      for (let byte; this.at < bytes.length && ((byte = bytes[this.at]) <= SPACE || byte > 127);) {
        if (byte === LF || byte === CR) this.skipBreak();
        else this.at++;
      }
      if (this.at >= bytes.length) return false;
      if (this.at > pause) return true;
      step();
    }
  }

  /** Skips blanks and continued lines, and gives the next byte; the end of the file counts as a line break. */
  private peek(): number {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === LF || byte === CR) return LF;
      if (byte === BACKSLASH) {
        let next = this.at + 1;
        while (bytes[next] === SPACE) next++;
        if (bytes[next] !== LF && bytes[next] !== CR) return byte;
        this.at = next;
        // Numbers never go on with a word: that is the next statement.
        while (bytes[next] <= SPACE) next++;
        if (isLetter(bytes[next])) return LF;
        this.skipBreak();
        this.at--;
      } else if (byte === NBSP && bytes[this.at + 1] === NBSP_END) this.at++;
      else if (byte > SPACE) return byte;
    }
    return LF;
  }

  /** Whether the line holds anything more than a comment. */
  hasMore(): boolean {
    const byte = this.peek();
    return byte !== LF && byte !== HASH;
  }

  isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  keyword(): number {
    const { bytes } = this;
    let { at } = this;
    let code = 0;
    for (; at < bytes.length && bytes[at] > SPACE && bytes[at] !== NBSP; at++) code = spell(code, bytes[at]);
    this.at = at;
    return code;
  }

  /** Whether the next word is that keyword. It is not consumed. */
  isAt(code: number): boolean {
    const { at } = this;
    const isSame = isLetter(this.bytes[at]) && this.keyword() === code;
    this.at = at;
    return isSame;
  }

  /** NaN for anything else. A decimal comma is understood: exporters follow the system's language by mistake. */
  number(): number {
    const { bytes } = this;
    const sign = this.peek();
    let at = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let value = 0;
    let digits = 0;
    let point = -1;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (point < 0 && (bytes[at] === DOT || bytes[at] === COMMA)) point = digits;
      else break;
    }
    let exponent = point < 0 ? 0 : point - digits;
    this.at = at;
    // Fortran writes the exponent after a D.
    if ((bytes[at] | SPACE) === E || (bytes[at] | SPACE) === D) {
      this.at++;
      exponent += this.integer();
    }
    if (bytes[this.at] === COMMA) this.at++;
    const next = bytes[this.at];
    // In columns of fixed width a minus sign may touch the number before it. "1.#INF" is no number and comment.
    const isEnded =
      !(next > SPACE) || next === MINUS || next === BACKSLASH || next === NBSP || (next === HASH && point !== digits);
    if (!digits || !isEnded) {
      this.keyword();
      return NaN;
    }
    value =
      exponent < 0 ? value / (POWERS[-exponent] ?? 10 ** -exponent) : value * (POWERS[exponent] ?? 10 ** exponent);
    return sign === MINUS ? -value : value;
  }

  /** The whole number that starts right here; NaN if there is none. */
  integer(): number {
    const { bytes } = this;
    const sign = bytes[this.at];
    const start = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let at = start;
    let value = 0;
    for (let digit; at < bytes.length && (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++)
      value = value * 10 + digit;
    this.at = at;
    return at === start ? NaN : sign === MINUS ? -value : value;
  }

  /** The whole number after a slash; 0 if there is none. */
  afterSlash(): number {
    if (this.bytes[this.at] !== SLASH) return 0;
    this.at++;
    return this.integer() || 0;
  }

  skipLine(): void {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== LF && bytes[this.at] !== CR) this.at++;
  }

  /** The rest of the line, as raw text. A backslash that follows no blank is part of a path or a letter. */
  rest(): string {
    let text = '';
    for (;;) {
      const start = this.at;
      this.skipLine();
      text = `${text} ${rawText(this.bytes.subarray(start, this.at)).trim()}`.trimEnd();
      if (!text.endsWith(' \\')) return text.trim();
      text = text.slice(0, -1).trimEnd();
      this.skipBreak();
    }
  }

  /** The same, but only up to where `end` matches, if it does so soon. */
  restBefore(end: RegExp): string {
    const start = this.at;
    const length = String.fromCharCode(...this.bytes.subarray(start, start + 256))
      .split(/[\r\n]/)[0]
      .search(end);
    return length < 0 ? this.rest() : rawText(this.bytes.subarray(start, (this.at += length))).trim();
  }

  /** Puts the number and text of the present line before a problem. */
  describe(problem: string): string {
    const [text] = readable(rawText(this.bytes.subarray(this.lineStart, this.lineStart + 200))).split(/[\r\n]/);
    return `line ${this.line} ("${text.trim().slice(0, 60)}") ${problem}`;
  }

  private skipBreak(): void {
    if (this.bytes[this.at++] === CR && this.bytes[this.at] === LF) this.at++;
    this.lineStart = this.at;
    this.line++;
  }
}
