import type { Bytes } from './download.ts';

const [LF, CR, SPACE, HASH, PLUS, COMMA, MINUS, DOT, SLASH, ZERO, BACKSLASH] = [
  10, 13, 32, 35, 43, 44, 45, 46, 47, 48, 92,
];
/** The two bytes of a no-break space, which text copied from a web page has in place of spaces. */
const [NBSP, NBSP_END] = [0xc2, 0xa0];
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const BYTES_PER_TASK = 2_000_000;
const utf8 = new TextDecoder();

/** What `Scanner.keyword` gives for a word. Only the first four letters count, in either case. */
export const keyword = (word: string) =>
  word.split('', 4).reduce((code, letter) => (code << 7) | letter.charCodeAt(0), 0);

/** Lets the page paint and other downloads go on. Unlike a timer, it is not slowed in a background tab. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** Reads lines of words and numbers straight from bytes. Making strings of them would cost several times as much. */
export class Scanner {
  private at = 0;

  constructor(private readonly bytes: Bytes) {}

  /** Calls `step` at each word that it has not yet consumed, to the end of the file. */
  async run(step: () => void, signal: AbortSignal): Promise<void> {
    while (this.runUntil(this.at + BYTES_PER_TASK, step)) {
      await nextTask();
      signal.throwIfAborted();
    }
  }

  private runUntil(pause: number, step: () => void): boolean {
    const { bytes } = this;
    for (;;) {
      // No keyword starts outside ASCII, so this also passes over a byte-order mark.
      while (this.at < bytes.length && (bytes[this.at] <= SPACE || bytes[this.at] > 127)) this.at++;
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
        if (bytes[next] === CR && bytes[next + 1] === LF) next++;
        if (bytes[next] !== LF && bytes[next] !== CR) return byte;
        this.at = next;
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
    for (const last = at + 4; at < bytes.length && bytes[at] > SPACE && bytes[at] !== NBSP; at++) {
      if (at < last) code = (code << 7) | bytes[at] | SPACE;
    }
    this.at = at;
    return code;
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
    if ((bytes[at] | SPACE) === 101) {
      this.at++;
      exponent += this.integer();
    }
    if (bytes[this.at] === COMMA) this.at++;
    const next = bytes[this.at];
    if (!digits || (next > SPACE && next !== HASH && next !== BACKSLASH && next !== NBSP)) {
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

  /** The rest of the line, as written. */
  rest(): string {
    this.peek();
    const start = this.at;
    this.skipLine();
    return utf8.decode(this.bytes.subarray(start, this.at)).trim();
  }

  /** An error that quotes the present line. */
  fail(problem: string): Error {
    const { bytes } = this;
    if (this.isAtEnd()) problem += '; the file may be cut off';
    let line = 1;
    let start = 0;
    for (let i = 0; i < this.at; i++) {
      if (bytes[i] === LF || (bytes[i] === CR && bytes[i + 1] !== LF)) [line, start] = [line + 1, i + 1];
    }
    this.at = start;
    return new Error(`line ${line} ("${this.rest().slice(0, 60)}") ${problem}`);
  }
}
