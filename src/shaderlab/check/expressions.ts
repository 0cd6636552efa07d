import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import { FOLD_BINARY, readNumber } from '../syntax/arithmetic.ts';
import type { Declaration, Expression } from '../syntax/tree.ts';
import { assign, element, increment, member } from './access.ts';
import { callFunction } from './calls.ts';
import type { Context } from './context.ts';
import { cast, part } from './convert.ts';
import { findDeclaration, resolveType } from './declared-types.ts';
import { globalValue } from './globals.ts';
import { binary, constructNumeric, select, unary } from './operators.ts';
import { isFunction } from './overloads.ts';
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

const local = (cx: Context, name: string) => cx.frame.scopes.findLast((scope) => scope.has(name))?.get(name);

/** Inside a method, the struct's fields and other methods need no `this.` in front. */
function fieldOfThis(cx: Context, name: string): Value | undefined {
  const self = local(cx, 'this');
  const index = self?.type.kind === 'struct' ? self.type.fields.findIndex((field) => field.name === name) : -1;
  return index < 0 ? undefined : part(self!, index);
}

function isMethodOfThis(cx: Context, method: Declaration): boolean {
  return isFunction(method) && method.parameters[0].type.name === local(cx, 'this')?.type.name;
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
      return local(cx, text) ?? fieldOfThis(cx, text) ?? globalValue(cx, at);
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
      const isSibling = !node.object && cx.unit.own(`.${text}`).some((method) => isMethodOfThis(cx, method));
      const object = isSibling ? local(cx, 'this') : node.object && cx.check(node.object);
      const args = node.args.map((arg) => cx.check(arg));
      if (object?.type.kind === 'struct') return callFunction(cx, [object, ...args], { ...at, text: `.${text}` });
      if (object) return textureMethod(cx, object, args, at);
      if (!builtInType(text) && !findDeclaration(cx, at, ['typedef'])) return callFunction(cx, args, at);
      const type = resolveType(cx, { at, name: text });
      return type.kind === 'numeric' ? constructNumeric(type, args, at) : fail(`${text} has no constructor`, at);
    }
    case 'list':
      fail('A list in braces can only initialize a variable', at);
  }
}
