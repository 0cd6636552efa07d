import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import { conditionTester } from './condition.ts';
import { Expander, type Macro, parseMacro } from './macros.ts';
import { isDirective, spell, splitDirectives, type Token } from './tokens.ts';

export interface PreprocessorHost {
  /** Where `#define` and `#undef` write. `undefined` hides a macro that `find` would otherwise give. */
  macros: Map<string, Macro | undefined>;
  /** The macro that replaces a name in code. */
  find: (name: string) => Macro | undefined;
  /** The macro that a name means in a condition. */
  findInCondition: (name: string) => Macro | undefined;
  /** A file's tokens, or nothing if there are none to read. */
  include(path: string, at: Token): Token[] | undefined;
  pragma(words: Token[]): void;
}

/** An `#if` that is still open. */
interface Branch {
  at: Token;
  live: boolean;
  /** True once no later `#elif` or `#else` can be taken. */
  done: boolean;
}

/** Makes the function that obeys a file's directives, replaces its macros, and adds what is left to `output`. */
export function preprocessor(host: PreprocessorHost): (tokens: Token[], output: Token[]) => Token[] {
  const expander = new Expander(host.find);
  const isTrue = conditionTester(host.findInCondition);
  const readOnce = new Set<string>();
  let tokensRead = 0;

  const nameIn = (at: Token, [name]: Token[]) =>
    name?.kind === 'name' ? name.text : fail(`#${at.text} needs a name`, at);

  /** Gives false for a directive that is no condition. */
  function branch(at: Token, rest: Token[], open: Branch[]): boolean {
    const { text } = at;
    if (text === 'if' || text === 'ifdef' || text === 'ifndef') {
      const skipped = open.at(-1)?.live === false;
      const live =
        !skipped &&
        (text === 'if' ? isTrue(at, rest) : !host.findInCondition(nameIn(at, rest)) === (text === 'ifndef'));
      open.push({ at, live, done: skipped || live });
    } else if (text === 'elif' || text === 'else' || text === 'endif') {
      const last = open.at(-1) ?? fail(`#${text} has no #if`, at);
      last.live = !last.done && (text !== 'elif' || isTrue(at, rest));
      last.done ||= last.live;
      if (text === 'endif') open.pop();
    } else {
      return false;
    }
    return true;
  }

  function include(at: Token, rest: Token[], output: Token[], depth: number): void {
    const quoted = spell(rest[0]?.kind === 'name' ? expander.expand(rest) : rest);
    const path = /^["<]([^">]+)[">]/.exec(quoted)?.[1] ?? fail('#include needs a file name in quotes', at);
    if (depth >= LIMITS.includeDepth) fail(`Includes nest more than ${LIMITS.includeDepth} deep`, at);
    const tokens = host.include(path, at);
    if (tokens?.length && !readOnce.has(tokens[0].file)) run(tokens, output, depth + 1);
  }

  function run(tokens: Token[], output: Token[], depth = 0): Token[] {
    tokensRead += tokens.length;
    if (tokensRead > LIMITS.tokens) fail(`The program has more than ${LIMITS.tokens} tokens`, tokens[0]);
    const open: Branch[] = [];
    for (const piece of splitDirectives(tokens)) {
      const live = open.at(-1)?.live ?? true;
      if (!isDirective(piece[0])) {
        if (live) expander.expand(piece, output);
        continue;
      }
      const at = piece[1];
      const rest = piece.slice(2);
      if (!at || branch(at, rest, open) || !live) continue;
      switch (at.text) {
        case 'define':
        case 'undef':
          host.macros.set(nameIn(at, rest), at.text === 'define' ? parseMacro(rest) : undefined);
          break;
        case 'include':
        case 'include_with_pragmas':
          include(at, rest, output, depth);
          break;
        case 'pragma':
          if (rest[0]?.text === 'once') readOnce.add(at.file);
          else if (rest.length) host.pragma(rest);
          break;
        case 'line':
        case 'warning':
          break;
        case 'error':
          return fail(`#error ${spell(rest)}`, at);
        default:
          fail(`#${at.text} is not a directive`, at);
      }
    }
    if (open.length) fail('This #if has no #endif', open.at(-1)!.at);
    return output;
  }

  return run;
}
