import { fail, type Position } from '../error.ts';
import { FOLD_BINARY, FOLD_UNARY } from '../syntax/arithmetic.ts';
import type { Context } from './context.ts';
import { byParts, commonType, convert, numericType } from './convert.ts';
import { BOOL, type Numeric, numeric, sameType, withBase } from './types.ts';
import { call, construct, literal, make, type Value } from './values.ts';

/** GLSL's comparisons of vectors are functions. */
const COMPARISONS: Partial<Record<string, string>> = {
  '<': 'lessThan',
  '>': 'greaterThan',
  '<=': 'lessThanEqual',
  '>=': 'greaterThanEqual',
  '==': 'equal',
  '!=': 'notEqual',
};

/** The remainder with the sign of `a`. GLSL's `mod` has that of `b`, and its `%` is undefined below zero. */
export const REMAINDER = 'a - b * trunc(a / b)';

export function unary(symbol: string, operand: Value, at: Position): Value {
  const type = symbol === '!' ? withBase(numericType(operand, at), 'bool') : commonType([operand], at, 'int');
  if (symbol === '~' && type.base === 'float') fail('"~" needs a whole number', at);
  const value = convert(operand, type, at);
  if (value.op === 'literal') return literal(type, +FOLD_UNARY[symbol]!(value.number!));
  return symbol === '!' && type.count > 1 ? call(type, 'not', value) : make('prefix', type, symbol, [value]);
}

export function binary(cx: Context, symbol: string, left: Value, right: Value, at: Position): Value {
  const isLogical = symbol === '&&' || symbol === '||';
  const isShift = symbol === '<<' || symbol === '>>';
  const comparison = COMPARISONS[symbol];
  let type = commonType([left, right], at, 'int');
  if (isLogical) type = withBase(type, 'bool');
  else if (type.base === 'float' && (isShift || '&|^'.includes(symbol))) fail(`"${symbol}" needs whole numbers`, at);
  else if (isShift) type = withBase(type, commonType([left], at, 'int').base);
  const result = comparison ? withBase(type, 'bool') : type;
  const a = convert(left, type, at);
  const b = convert(right, type, at);
  const args = [a, b];

  if (a.op === 'literal' && b.op === 'literal') {
    // A product of 32-bit numbers can be past what a double holds exactly.
    const fold = symbol === '*' && type.base !== 'float' ? Math.imul : FOLD_BINARY[symbol]!;
    const number = +fold(a.number!, b.number!);
    if (Number.isFinite(number)) return literal(result, number);
  }
  if (comparison && type.rows > 1) fail('Comparing matrices is not supported', at);
  if (comparison && type.count > 1) return call(result, comparison, a, b);
  // HLSL always works out both sides.
  if (isLogical && (type.count > 1 || b.effects)) {
    const counts = withBase(type, 'int').glsl;
    return cx.helper('logic', type, args, `T(${counts}(a) ${symbol[0]} ${counts}(b))`);
  }
  if (symbol === '%') return remainder(cx, type, args);
  if (symbol === '*' && type.rows > 1) return call(type, 'matrixCompMult', a, b);
  // Direct3D uses the low five bits of a shift, where GLSL leaves the rest undefined.
  if (isShift) args[1] = binary(cx, '&', convert(right, type, at), literal(numeric(type.base), 31), at);
  return make('infix', result, symbol, args);
}

function remainder(cx: Context, type: Numeric, args: Value[]): Value {
  if (type.rows > 1) return byParts(cx, type, args, (rows) => remainder(cx, rows[0].type as Numeric, rows));
  if (type.base === 'uint') return make('infix', type, '%', args);
  return cx.helper('remainder', type, args, type.base === 'int' ? 'a - b * (a / b)' : REMAINDER);
}

/** `condition ? yes : no`, which HLSL decides for each component, after working out both sides. */
export function select(cx: Context, condition: Value, yes: Value, no: Value, at: Position): Value {
  if (yes.type.kind === 'struct' && sameType(yes.type, no.type)) {
    return cx.helper('select', yes.type, [convert(condition, BOOL, at), yes, no], 'if (a) return b; return c;');
  }
  const each = numericType(condition, at).count > 1;
  const { base } = commonType([yes, no], at);
  const type = withBase(commonType(each ? [condition, yes, no] : [yes, no], at), base);
  const test = convert(condition, each ? withBase(type, 'bool') : BOOL, at);
  const args = [test, convert(yes, type, at), convert(no, type, at)];
  if (each) {
    const picks = 'xyzw'.slice(0, type.columns).replace(/./g, ', a.$& ? b.$& : c.$&');
    return cx.helper('select', type, args, `T(${picks.slice(2)})`);
  }
  // A texture read that only some pixels make would have no derivatives.
  if (yes.effects || no.effects) return cx.helper('select', type, args, 'a ? b : c');
  if (args.every(({ op }) => op === 'literal')) return args[test.number ? 1 : 2];
  return make('select', type, '', args);
}

/** `float3(...)` and the like. */
export function constructNumeric(type: Numeric, args: Value[], at: Position): Value {
  if (args.length === 1) return convert(args[0], type, at);
  const count = args.reduce((sum, arg) => sum + numericType(arg, at).count, 0);
  if (count !== type.count) fail(`${type.name} takes ${type.count} numbers, not ${count}`, at);
  if (args.some((arg) => (arg.type as Numeric).rows > 1)) fail(`A matrix can't be part of a ${type.name}`, at);
  const parts = args.map((arg) => convert(arg, withBase(arg.type as Numeric, type.base), at));
  return construct(type, parts);
}
