import { fail } from '../error.ts';
import { FOLD_BINARY, FOLD_UNARY, readNumber } from '../syntax/arithmetic.ts';
import { Cursor } from '../syntax/cursor.ts';
import { parseExpression } from '../syntax/expressions.ts';
import type { Expression } from '../syntax/tree.ts';
import { Expander, type Macro } from './macros.ts';
import type { Token } from './tokens.ts';

/** Makes the function that decides an `#if`, given the directive's name and what follows it. */
export function conditionTester(find: (name: string) => Macro | undefined): (at: Token, tokens: Token[]) => boolean {
  const expander = new Expander(find);

  function replaceDefined(tokens: Token[]): Token[] {
    const result: Token[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      if (token.text !== 'defined') {
        result.push(token);
        continue;
      }
      const bracketed = tokens[index + 1]?.text === '(';
      const name = tokens[index + (bracketed ? 2 : 1)] ?? fail('"defined" needs a name', token);
      result.push({ ...token, kind: 'number', text: find(name.text) ? '1' : '0' });
      index += bracketed ? 3 : 1;
    }
    return result;
  }

  return (at, tokens) => {
    // A macro may bring in another `defined`.
    const cursor = new Cursor(replaceDefined(expander.expand(replaceDefined(tokens))), at, () => false);
    // Unity takes a macro that is defined as nothing to be false.
    return cursor.peek().kind !== 'end' && evaluate(parseExpression(cursor)) !== 0;
  };
}

function evaluate(node: Expression): number {
  const { text } = node.at;
  if (node.kind === 'number') return readNumber(node.at).value;
  if (node.kind === 'name') return +(text === 'true');
  if (node.kind === 'select') return evaluate(evaluate(node.condition) ? node.yes : node.no);
  if (node.kind === 'prefix' && FOLD_UNARY[text]) return +FOLD_UNARY[text](evaluate(node.operand));
  if (node.kind !== 'binary' || !FOLD_BINARY[text]) fail(`#if can't work out "${text}"`, node.at);
  const value = +FOLD_BINARY[text](evaluate(node.left), evaluate(node.right));
  return text === '/' ? Math.trunc(value) : value;
}
