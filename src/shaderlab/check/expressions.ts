import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import { FOLD_BINARY, readNumber } from '../syntax/arithmetic.ts';
import type { Expression } from '../syntax/tree.ts';
import { assign, element, increment, member } from './access.ts';
import { callFunction } from './calls.ts';
import type { Context } from './context.ts';
import { cast } from './convert.ts';
import { findDeclaration, resolveType } from './declared-types.ts';
import { globalValue } from './globals.ts';
import { binary, constructNumeric, select, unary } from './operators.ts';
import { texel, textureMethod } from './textures.ts';
import { BOOL, builtInType, INT, numeric } from './types.ts';
import { literal, sequence, type Value } from './values.ts';

/** The parser limits each function, but a function is checked from inside its first caller, so their depths add up. */
export function descend(cx: Context, { at }: Pick<Expression, 'at'>): void {
  cx.spend(1, at);
  if (++cx.depth > 2 * LIMITS.nesting) fail(`The code nests more than ${LIMITS.nesting} deep`, at);
}

export function checkExpression(cx: Context, node: Expression): Value {
  descend(cx, node);
  const value = valueOf(cx, node);
  cx.depth--;
  return value;
}

function valueOf(cx: Context, node: Expression): Value {
  const { at } = node;
  const { text } = at;
  switch (node.kind) {
    case 'number': {
      const { base, value } = readNumber(at);
      return literal(numeric(base), value);
    }
    case 'name':
      if (text === 'true' || text === 'false') return literal(BOOL, +(text === 'true'));
      return cx.frame.scopes.findLast((scope) => scope.has(text))?.get(text) ?? globalValue(cx, at);
    case 'prefix':
    case 'postfix': {
      const operand = cx.check(node.operand);
      return text.length > 1 ? increment(node.kind, text, operand, at) : unary(text, operand, at);
    }
    case 'binary': {
      const left = cx.check(node.left);
      const right = cx.check(node.right);
      if (text === ',') return left.effects && right.op !== 'resource' ? sequence([left, right]) : right;
      return FOLD_BINARY[text] ? binary(cx, text, left, right, at) : assign(cx, text, left, right, at);
    }
    case 'select':
      return select(cx, cx.check(node.condition), cx.check(node.yes), cx.check(node.no), at);
    case 'cast':
      return cast(cx, cx.check(node.operand), resolveType(cx, node.type, node.sizes), at);
    case 'member': {
      const object = cx.check(node.object);
      const { type } = object;
      return type.kind === 'array' && text === 'Length' ? literal(INT, type.length) : member(cx, object, text, at);
    }
    case 'index': {
      const [object, index] = [cx.check(node.object), cx.check(node.index)];
      return object.type.kind === 'texture' ? texel(cx, object, index, at) : element(object, index, at);
    }
    case 'call': {
      const object = node.object && cx.check(node.object);
      const args = node.args.map((arg) => cx.check(arg));
      if (object) return textureMethod(cx, object, args, at);
      if (!builtInType(text) && !findDeclaration(cx, at, ['typedef'])) return callFunction(cx, args, at);
      const type = resolveType(cx, { at, name: text });
      return type.kind === 'numeric' ? constructNumeric(type, args, at) : fail(`${text} has no constructor`, at);
    }
    case 'list':
      fail('A list in braces can only initialize a variable', at);
  }
}
