// Reading and writing fields, swizzles and elements.

import { fail, type Position } from '../error.ts';
import type { Context } from './context.ts';
import { convert, numericType, part, rowOf } from './convert.ts';
import { binary } from './operators.ts';
import { INT, type Numeric, numeric, partTypes, sameType } from './types.ts';
import { make, sequence, store, type Value } from './values.ts';

/** Marks a constructor that stands for a matrix swizzle such as `_m00_m11`, and so can be assigned to. */
const SCATTERED = 'scattered';

export function member(cx: Context, object: Value, name: string, at: Position): Value {
  const { type } = object;
  const missing = () => fail(`${type.name} has no member "${name}"`, at);
  if (type.kind === 'struct') {
    const index = type.fields.findIndex((field) => field.name === name);
    return index < 0 ? missing() : part(object, index);
  }
  if (type.kind !== 'numeric') return missing();
  if (type.rows > 1) return matrixSwizzle(cx, object, type, name) ?? missing();
  const letters = /^[rgba]+$/.test(name) ? 'rgba' : 'xyzw';
  const indexes = Array.from(name, (letter) => letters.indexOf(letter));
  if (name.length > 4 || indexes.some((index) => index < 0 || index >= type.columns)) missing();
  const result = numeric(type.base, name.length);
  if (type.count === 1) return convert(object, result, at);
  // A swizzle of a swizzle becomes one, since some drivers can't assign through two.
  const isSwizzle = object.op === 'member' && !object.field;
  const text = indexes.map((index) => (isSwizzle ? object.text : 'xyzw')[index]).join('');
  return make('member', result, text, isSwizzle ? object.args : [object]);
}

/** `_m12` counts from 0, and `_23` from 1. */
function matrixSwizzle(cx: Context, matrix: Value, { base, rows, columns }: Numeric, name: string): Value | undefined {
  if (!/^((_m[0-3]{2}){1,4}|(_[1-4]{2}){1,4})$/.test(name)) return;
  const origin = name[1] === 'm' ? 0 : 1;
  const cells = name.match(/\d\d/g)!.map((digits) => [+digits[0] - origin, +digits[1] - origin]);
  if (cells.some(([row, column]) => row >= rows || column >= columns)) return;
  const cellsOf = (held: Value) => cells.map(([row, column]) => part(part(held, row), column));
  if (cells.length === 1) return cellsOf(matrix)[0];
  return cx.once(matrix, (held) => make('construct', numeric(base, cells.length), SCATTERED, cellsOf(held)));
}

export function element(object: Value, key: Value, at: Position): Value {
  const { type } = object;
  if (type.kind !== 'array' && type.kind !== 'numeric') fail(`${type.name} can't be indexed`, at);
  const index = convert(key, INT, at);
  const length = type.kind === 'array' ? type.length : partTypes(type).length;
  if (index.op === 'literal' && (index.number! < 0 || index.number! >= length)) {
    fail(`${type.name} has no element ${index.number}`, at);
  }
  if (type.kind === 'numeric' && (index.op === 'literal' || length === 1)) return part(object, index.number ?? 0);
  if (type.kind === 'numeric' && type.rows > 1) return rowOf(object, index);
  const value = make('index', type.kind === 'array' ? type.element : partTypes(type)[0], '', [object, index]);
  return value.type.kind === 'struct' && value.type.wrapsArray ? part(value, 0) : value;
}

/** Fails unless the value can be assigned to. */
export function markWritten(target: Value, at: Position): void {
  const { op, text, args, variable, field } = target;
  if (variable?.readonly) fail(`"${variable.readonly}" is a constant`, at);
  if (field) field.written = true;
  if (variable) variable.writes++;
  else if (op === 'construct' && text === SCATTERED) for (const cell of args) markWritten(cell, at);
  else if (op === 'index' || (op === 'member' && (field || !/(.).*\1/.test(text)))) markWritten(args[0], at);
  else fail("This can't be assigned to", at);
}

/** `symbol` is `=`, or one such as `+=`. */
export function assign(cx: Context, symbol: string, target: Value, value: Value, at: Position): Value {
  markWritten(target, at);
  const combined = symbol === '=' ? value : binary(cx, symbol.slice(0, -1), target, value, at);
  const result = convert(combined, target.type, at);
  if (target.op === 'construct') {
    const held = cx.temporary(target.type);
    return sequence([store(held, result), ...target.args.map((cell, index) => store(cell, part(held, index))), held]);
  }
  if (symbol === '=') return store(target, result);
  if (result.op === 'infix' && result.args[0] === target) return make('infix', target.type, symbol, result.args, true);
  if (target.effects) fail(`"${symbol}" on an element whose index has side effects is not supported`, at);
  return store(target, result);
}

/** `++` or `--`. */
export function increment(op: 'prefix' | 'postfix', symbol: string, target: Value, at: Position): Value {
  if (numericType(target, at).base === 'bool' || target.op === 'construct') fail(`"${symbol}" needs a number`, at);
  markWritten(target, at);
  return make(op, target.type, symbol, [target], true);
}

/** True if GLSL takes the value as it is for an `out` parameter of that type. */
export const passesByReference = (value: Value, to: Value['type']): boolean =>
  sameType(value.type, to) && value.op !== 'construct';
