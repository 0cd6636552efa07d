// HLSL's conversions: scalars spread, vectors and matrices lose their ends, and a cast pours numbers into any shape.

import { fail, type Position } from '../error.ts';
import type { Context } from './context.ts';
import {
  type Base,
  BASES,
  INT,
  isScalar,
  type Numeric,
  numeric,
  partTypes,
  sameType,
  type Type,
  withBase,
} from './types.ts';
import { construct, literal, make, type Value } from './values.ts';

export function numericType({ type }: Value, at: Position): Numeric {
  return type.kind === 'numeric' ? type : fail(`Expected a number, vector or matrix but found ${type.name}`, at);
}

/** What overloads are ranked by. It is infinite where there is no implicit conversion. */
export function conversionCost(from: Type, to: Type): number {
  if (sameType(from, to)) return 0;
  if (from.kind !== 'numeric' || to.kind !== 'numeric') return Infinity;
  // Any change of base is better than spreading, which is better than losing components.
  const base = from.base === to.base ? 0 : from.base === 'float' ? 2 : 1;
  if (from.count === to.count)
    return from.rows === to.rows ? base : from.rows > 1 && to.rows > 1 ? Infinity : base + 10;
  if (from.count === 1) return base + 10;
  const fits = to.count === 1 || (from.rows > 1 === to.rows > 1 && to.rows <= from.rows && to.columns <= from.columns);
  return fits ? base + 100 + from.count - to.count : Infinity;
}

export function convert(value: Value, to: Type, at: Position): Value {
  const from = value.type;
  if (sameType(from, to)) return value;
  if (conversionCost(from, to) === Infinity) fail(`Can't convert ${from.name} to ${to.name}`, at);
  const { base, rows, columns } = to as Numeric;
  if (rows > 1 && base !== 'float') fail(`Converting to ${to.name} is not supported`, at);
  if (value.op === 'literal' && to.count === 1) return literal(to as Numeric, value.number!);
  // GLSL would put the scalar on the diagonal only.
  if (from.count === 1 && rows > 1) {
    const zeros = construct(to, [literal(numeric(base), 0)]);
    return make('infix', to, '+', [zeros, convert(value, numeric(base), at)]);
  }
  // A swizzle, unlike a constructor, can still be assigned to.
  const source = from as Numeric;
  if (source.rows === 1 && source.base === base && source.columns > columns && rows === 1) {
    return make('member', to, 'xyzw'.slice(0, columns), [value]);
  }
  return construct(to, [value.op === 'literal' ? literal(numeric(base), value.number!) : value]);
}

/** The type that an operator or built-in function brings all its operands to. `least` is the lowest base allowed. */
export function commonType(values: Value[], at: Position, least: Base = 'bool'): Numeric {
  let rank = BASES.indexOf(least);
  let shape: Numeric | undefined;
  for (const value of values) {
    const type = numericType(value, at);
    rank = Math.max(rank, BASES.indexOf(type.base));
    if (type.count === 1) continue;
    if (shape && shape.rows > 1 !== type.rows > 1)
      fail(`Can't combine ${shape.name} with ${type.name}. Is mul() meant?`, at);
    shape = shape ? numeric('float', Math.min(shape.columns, type.columns), Math.min(shape.rows, type.rows)) : type;
  }
  if (shape && shape.rows > 1 && BASES[rank] !== 'float') fail(`Arithmetic on ${shape.name} is not supported`, at);
  return shape ? withBase(shape, BASES[rank]) : numeric(BASES[rank]);
}

/** GLSL has only matrices of floats, so a table of whole numbers is kept as one. It can be read, but not changed. */
export function rowOf(matrix: Value, index: Value): Value {
  const { base, columns } = matrix.type as Numeric;
  const row = make('index', numeric('float', columns), '', [matrix, index]);
  return base === 'float' ? row : construct(numeric(base, columns), [row]);
}

/** One field, element, row or component. */
export function part(value: Value, index: number): Value {
  const { type } = value;
  if (type.kind === 'struct') {
    const field = type.fields[index];
    const member = make('member', field.type, field.glsl, [value]);
    member.field = field;
    field.used = true;
    return member;
  }
  if (type.kind === 'array') return make('index', type.element, '', [value, literal(INT, index)]);
  const { base, rows, columns } = type as Numeric;
  if (rows > 1) return rowOf(value, literal(INT, index));
  return columns > 1 ? make('member', numeric(base), 'xyzw'[index], [value]) : value;
}

export function scalarsOf(value: Value): Value[] {
  return isScalar(value.type) ? [value] : partTypes(value.type).flatMap((_, index) => scalarsOf(part(value, index)));
}

/** Builds any type from scalars, in order. */
export function fill(type: Type, next: () => Value, at: Position): Value {
  if (isScalar(type)) return convert(next(), type, at);
  const parts = partTypes(type).map((inner) => fill(inner, next, at));
  return construct(type, parts);
}

/** A value of any type with the same scalar throughout. */
export function spread(type: Type, scalar: Value, at: Position): Value {
  if (type.kind === 'numeric') return convert(scalar, type, at);
  if (type.kind !== 'struct' && type.kind !== 'array') fail(`Can't convert ${scalar.type.name} to ${type.name}`, at);
  const parts = partTypes(type).map((inner) => spread(inner, scalar, at));
  return construct(type, parts);
}

export const zero = (type: Type, at: Position): Value => spread(type, literal(INT, 0), at);

export function cast(cx: Context, value: Value, to: Type, at: Position): Value {
  if (conversionCost(value.type, to) < Infinity) return convert(value, to, at);
  if (value.number === 0 && to.count) return cx.zero(to);
  cx.spend(to.count + value.type.count, at);
  if (isScalar(value.type)) return cx.once(value, (scalar) => spread(to, scalar, at));
  const bothMatrices = [value.type, to].every((type) => type.kind === 'numeric' && type.rows > 1);
  if (!to.count || value.type.count < to.count || bothMatrices)
    fail(`Can't convert ${value.type.name} to ${to.name}`, at);
  return cx.once(value, (whole) => {
    const scalars = scalarsOf(whole).reverse();
    return fill(to, () => scalars.pop()!, at);
  });
}

/** Applies what GLSL has only for vectors to a matrix, or only for scalars to a vector, one part at a time. */
export function byParts(cx: Context, result: Type, args: Value[], apply: (parts: Value[]) => Value): Value {
  const gather = (held: Value[]): Value => {
    if (held.length < args.length) return cx.once(args[held.length], (value) => gather([...held, value]));
    const parts = partTypes(result).map((_, index) => apply(held.map((value) => part(value, index))));
    return construct(result, parts);
  };
  return gather([]);
}
