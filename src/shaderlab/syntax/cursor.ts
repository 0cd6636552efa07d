import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Token } from '../preprocess/tokens.ts';

/** The parser's place in a list of tokens. */
export class Cursor {
  /** `(a) - b` is a cast or a subtraction, depending on this. */
  isType: (name: string) => boolean;
  index = 0;
  depth = 0;
  #tokens: Token[];
  #end: Token;

  /** `at` is where to report a list that is empty. */
  constructor(tokens: Token[], at: Token, isType: (name: string) => boolean) {
    this.#tokens = tokens;
    this.#end = { ...(tokens.at(-1) ?? at), kind: 'end', text: '' };
    this.isType = isType;
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.index + ahead] ?? this.#end;
  }

  next(): Token {
    return this.#tokens[this.index++] ?? this.#end;
  }

  sees(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  accept(text: string): boolean {
    if (!this.sees(text)) return false;
    this.index++;
    return true;
  }

  expect(text: string): void {
    // What is missing belongs after the last token, which may be lines above the next.
    if (!this.accept(text)) this.unexpected(`"${text}"`, text === ';' ? this.peek(-1) : undefined);
  }

  name(): Token {
    return this.peek().kind === 'name' ? this.next() : this.unexpected('a name');
  }

  unexpected(wanted: string, at = this.peek()): never {
    const { text } = this.peek();
    fail(`Expected ${wanted} but found ${text ? `"${text}"` : 'the end'}`, at);
  }

  /** Items between commas, up to and including `close`. */
  list<Item>(close: string, parseItem: (cursor: Cursor) => Item): Item[] {
    const items: Item[] = [];
    while (!this.sees(close)) {
      items.push(parseItem(this));
      if (!this.accept(',')) break;
    }
    this.expect(close);
    return items;
  }

  /** Passes from an opening bracket to its partner, and gives both with all between. */
  skipBrackets(close: string): Token[] {
    const start = this.index;
    const open = this.next();
    for (let depth = 1; depth;) {
      const { text } = this.next();
      if (!text) fail(`This "${open.text}" is never closed`, open);
      if (text === open.text) depth++;
      if (text === close) depth--;
    }
    return this.#tokens.slice(start, this.index);
  }

  /** Passes hints such as `[unroll]`, which change no result. */
  skipAttributes(): void {
    while (this.sees('[')) this.skipBrackets(']');
  }

  /** Counts one more level of the tree, and gives the depth to go back to. Later stages recurse as deep. */
  descend(): number {
    if (this.depth >= LIMITS.nesting) fail(`The code nests more than ${LIMITS.nesting} deep`, this.peek());
    return this.depth++;
  }
}
