import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import { moved, spell, type Token, tokenize } from './tokens.ts';

export interface Macro {
  /** Unset for a macro that takes no brackets. */
  parameters?: string[];
  body: Token[];
}

const REST = '__VA_ARGS__';

/** Reads what follows `#define`, from the macro's name on. */
export function parseMacro(tokens: Token[]): Macro {
  if (tokens[1]?.text !== '(' || tokens[1].spaced) return { body: tokens.slice(1) };
  const close = tokens.findIndex(({ text }) => text === ')');
  if (close < 0) fail(`The parameters of ${tokens[0].text} need a closing ")"`, tokens[0]);
  const names = tokens.slice(2, close).filter(({ text }) => text !== ',');
  return { parameters: names.map(({ text }) => (text === '...' ? REST : text)), body: tokens.slice(close + 1) };
}

/** Replaces macros as C does. What a macro makes has the position of the place that uses it. */
export class Expander {
  #find: (name: string) => Macro | undefined;
  /** Macros whose results are being read. */
  #active = new Set<string>();
  /** Names that were met inside their own macro, and so stay as they are for good. */
  #final = new Set<Token>();
  #made = 0;
  #depth = 0;

  constructor(find: (name: string) => Macro | undefined) {
    this.#find = find;
  }

  expand(tokens: Token[], output: Token[] = []): Token[] {
    // The next token is last. A string marks the end of the result of the macro of that name.
    const pending: (Token | string)[] = tokens.toReversed();
    for (let token; (token = this.#take(pending));) {
      const macro = token.kind === 'name' && !this.#final.has(token) && this.#find(token.text);
      if (!macro) {
        output.push(token);
      } else if (this.#active.has(token.text)) {
        this.#final.add(token);
        output.push(token);
      } else {
        const args = macro.parameters ? this.#arguments(token, macro.parameters, pending) : [];
        if (!args) {
          output.push(token);
          continue;
        }
        const result = this.#substitute(token, macro, args);
        this.#active.add(token.text);
        pending.push(token.text);
        for (let index = result.length; index--;) pending.push(result[index]);
      }
    }
    return output;
  }

  #take(pending: (Token | string)[]): Token | undefined {
    let next;
    while (typeof (next = pending.pop()) === 'string') this.#active.delete(next);
    return next;
  }

  /** Gives nothing if no bracket follows, since the name is then an ordinary one. */
  #arguments(name: Token, parameters: string[], pending: (Token | string)[]): Token[][] | undefined {
    const open = this.#take(pending);
    if (open?.text !== '(') {
      if (open) pending.push(open);
      return;
    }
    const args: Token[][] = [[]];
    for (let depth = 0; ;) {
      const token = this.#take(pending) ?? fail(`The arguments of ${name.text} need a closing ")"`, name);
      this.#spend(1, name);
      if (token.text === '(') depth++;
      if (token.text === ')' && !depth--) break;
      if (token.text === ',' && !depth && parameters[args.length - 1] !== REST) args.push([]);
      else args.at(-1)!.push(token);
    }
    if (parameters[args.length] === REST) args.push([]);
    const given = parameters.length || args[0].length ? args.length : 0;
    if (given !== parameters.length) fail(`${name.text} takes ${parameters.length} arguments, not ${given}`, name);
    return args;
  }

  #substitute(name: Token, { parameters = [], body }: Macro, args: Token[][]): Token[] {
    if (++this.#depth > LIMITS.nesting) fail(`Macros nest more than ${LIMITS.nesting} deep`, name);
    const result: Token[] = [];
    const expanded: Token[][] = [];
    let hasLeft = false;
    for (let index = 0; index < body.length; index++) {
      const token = body[index];
      if (token.text === '##' || token.text === '#') continue;
      const before = body[index - 1]?.text;
      const slot = parameters.indexOf(token.text);
      let piece: Token[];
      if (slot < 0) piece = [moved(token, name)];
      else if (before === '#') piece = [{ ...name, kind: 'string', text: `"${spell(args[slot])}"` }];
      else if (before === '##' || body[index + 1]?.text === '##') piece = args[slot];
      else piece = expanded[slot] ??= this.expand(args[slot]);
      if (before === '##' && hasLeft && piece.length) {
        const text = result.pop()!.text + piece[0].text;
        this.#spend(text.length, name);
        piece = [...tokenize({ ...name, text }), ...piece.slice(1)];
      }
      hasLeft = piece.length > 0 || (before === '##' && hasLeft && !args[slot]?.length);
      this.#spend(piece.length + (args[slot]?.length ?? 1), name);
      for (const made of piece) result.push(made);
    }
    this.#depth--;
    return result;
  }

  #spend(count: number, name: Token): void {
    this.#made += count;
    if (this.#made > LIMITS.tokens) fail(`Macros make more than ${LIMITS.tokens} tokens`, name);
  }
}
