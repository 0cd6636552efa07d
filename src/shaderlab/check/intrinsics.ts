// HLSL's built-in functions, other than those that read textures.

import { fail } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';
import { assign } from './access.ts';
import type { Context } from './context.ts';
import { byParts, commonType, convert, numericType, scalarsOf } from './convert.ts';
import { binary, REMAINDER, select } from './operators.ts';
import { type Base, BOOL, FLOAT, type Numeric, numeric, VOID, withBase } from './types.ts';
import { call, literal, make, sequence, type Value } from './values.ts';

export interface Intrinsic {
  least: number;
  most: number;
  check(cx: Context, args: Value[], at: Token): Value;
}

const special = (count: number, check: Intrinsic['check']): Intrinsic => ({ least: count, most: count, check });

interface Options {
  /** The lowest base that it works on. Others are promoted. */
  least?: Base;
  /** Unset, it gives the type of its arguments. */
  result?: (type: Numeric) => Numeric;
}

/** All the arguments are brought to one type. `glsl` is a function's name, or an expression in `a`, `b` and `c`. */
function alike(count: number, glsl: string, { least = 'float', result }: Options = {}): Intrinsic {
  return special(count, function check(cx, values, at): Value {
    const type = commonType(values, at, least);
    const args = values.map((value) => convert(value, type, at));
    if (type.rows > 1 && result) fail(`${at.text} can't take a matrix`, at);
    if (type.rows > 1) return byParts(cx, type, args, (rows) => check(cx, rows, at));
    const returned = result?.(type) ?? type;
    return /^\w+$/.test(glsl) ? call(returned, glsl, ...args) : cx.helper(at.text, returned, args, glsl);
  });
}

const scalar: Options = { result: () => FLOAT };
const whole: Options = { least: 'int' };
const giving = (base: Base): Options => ({ result: (type) => withBase(type, base) });
const floats = (value: Value, at: Token, columns?: number, rows?: number) =>
  convert(value, columns ? numeric('float', columns, rows) : withBase(numericType(value, at), 'float'), at);

function needFragment(cx: Context, at: Token): void {
  if (cx.stage !== 'fragment') fail(`${at.text} works only in a fragment program`, at);
}

const derivative = (glsl: string) =>
  special(1, (cx, args, at) => {
    needFragment(cx, at);
    return { ...alike(1, glsl).check(cx, args, at), effects: true };
  });

/** `any` and `all`. */
const reduce = (symbol: string) =>
  special(1, (cx, [value], at) => {
    const type = numericType(value, at);
    const join = (held: Value) => scalarsOf(held).reduce((sum, next) => binary(cx, symbol, sum, next, at));
    if (type.rows > 1) return cx.once(value, join);
    const flags = convert(value, withBase(type, 'bool'), at);
    return type.count > 1 ? call(BOOL, at.text, flags) : flags;
  });

/** `asfloat`, `asint` and `asuint`. */
const reinterpret = (to: Base) =>
  special(1, (_, [value], at) => {
    const type = commonType([value], at, 'int');
    if (type.rows > 1) fail(`${at.text} can't take a matrix`, at);
    const source = convert(value, type, at);
    const result = withBase(type, to);
    if ((type.base === 'float') === (to === 'float')) return convert(source, result, at);
    return call(result, `${type.base}BitsTo${to[0].toUpperCase()}${to.slice(1)}`, source);
  });

function mul(cx: Context, [left, right]: Value[], at: Token): Value {
  const [a, b] = [numericType(left, at), numericType(right, at)];
  if (a.count === 1 || b.count === 1) return binary(cx, '*', left, right, at);
  if (a.rows === 1 && b.rows === 1) return dot(cx, [left, right], at);
  // Where the inner sizes differ, as in `mul(float4x4, float3)`, the larger operand is cut down.
  const inner = Math.min(a.columns, b.rows > 1 ? b.rows : b.columns);
  const second = b.rows > 1 ? floats(right, at, b.columns, inner) : floats(right, at, inner);
  const result = numeric('float', b.rows > 1 ? b.columns : 1, a.rows);
  return make('infix', result, '*', [second, floats(left, at, inner, a.rows)]);
}

function dot(cx: Context, args: Value[], at: Token): Value {
  if (commonType(args, at).base === 'float') return alike(2, 'dot', scalar).check(cx, args, at);
  const sum = (products: Value) => scalarsOf(products).reduce((total, next) => binary(cx, '+', total, next, at));
  return cx.once(binary(cx, '*', args[0], args[1], at), sum);
}

/**
 * Direct3D multiplies out a small whole power, so a negative base works. Otherwise such a base gives NaN, which
 * `saturate`, `max` and the screen all turn to 0, whereas GLSL leaves it undefined.
 */
function pow(cx: Context, args: Value[], at: Token): Value {
  const power = args[1].number ?? NaN;
  if (!Number.isInteger(power) || power < 0 || power > 16) return alike(2, 'pow(max(a, 0.0), b)').check(cx, args, at);
  return alike(1, `T(1)${' * a'.repeat(power)}`).check(cx, [args[0]], at);
}

function matrixType(value: Value, at: Token): Numeric {
  const type = numericType(value, at);
  return type.rows > 1 ? type : fail(`${at.text} needs a matrix`, at);
}

const SAME_IN_GLSL =
  'sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 sqrt floor ceil trunc degrees radians normalize';

export const INTRINSICS = new Map<string, Intrinsic>(
  Object.entries({
    ...Object.fromEntries(SAME_IN_GLSL.split(' ').map((name) => [name, alike(1, name)])),
    frac: alike(1, 'fract'),
    round: alike(1, 'roundEven'),
    rsqrt: alike(1, 'inversesqrt'),
    rcp: alike(1, '1.0 / a'),
    log10: alike(1, 'log(a) / log(10.0)'),
    saturate: alike(1, 'min(max(a, 0.0), 1.0)'),
    atan2: alike(2, 'atan'),
    fmod: alike(2, REMAINDER),
    ldexp: alike(2, 'a * exp2(b)'),
    step: alike(2, 'step'),
    reflect: alike(2, 'reflect'),
    faceforward: alike(3, 'faceforward'),
    lerp: alike(3, 'mix'),
    // GLSL leaves these two undefined when the edges are the wrong way round.
    smoothstep: alike(3, 'T t = clamp((c - a) / (b - a), 0.0, 1.0); return t * t * (3.0 - 2.0 * t);'),
    clamp: alike(3, 'min(max(a, b), c)', whole),
    min: alike(2, 'min', whole),
    max: alike(2, 'max', whole),
    mad: alike(3, 'a * b + c', whole),
    length: alike(1, 'length', scalar),
    distance: alike(2, 'distance', scalar),
    sign: alike(1, 'T(sign(a))', giving('int')),
    isnan: alike(1, 'isnan', giving('bool')),
    isinf: alike(1, 'isinf', giving('bool')),
    isfinite: alike(1, 'T(step(abs(a), abs(a) * 0.0 + 3.4e38))', giving('bool')),
    ...Object.fromEntries(
      ['', '_fine', '_coarse'].flatMap((how) =>
        ['x', 'y'].map((axis) => [`dd${axis}${how}`, derivative(`dFd${axis}`)]),
      ),
    ),
    fwidth: derivative('fwidth'),
    any: reduce('||'),
    all: reduce('&&'),
    asfloat: reinterpret('float'),
    asint: reinterpret('int'),
    asuint: reinterpret('uint'),
    mul: special(2, mul),
    dot: special(2, dot),
    pow: special(2, pow),
    abs: special(1, (cx, args, at) =>
      commonType(args, at).base === 'uint' ? args[0] : alike(1, 'abs', whole).check(cx, args, at),
    ),
    select: special(3, (cx, [condition, yes, no], at) => select(cx, condition, yes, no, at)),
    cross: special(2, (_, args, at) => call(numeric('float', 3), 'cross', ...args.map((arg) => floats(arg, at, 3)))),
    refract: special(3, (cx, [ray, normal, ratio], at) => {
      const both = alike(2, 'refract').check(cx, [ray, normal], at);
      if ((both.type as Numeric).rows > 1) fail("refract can't take a matrix", at);
      return call(both.type, 'refract', ...both.args, floats(ratio, at, 1));
    }),
    transpose: special(1, (_, [matrix], at) => {
      const { rows, columns } = matrixType(matrix, at);
      return call(numeric('float', rows, columns), 'transpose', matrix);
    }),
    // HLSL has no inverse, and authors write their own. This one is the library's.
    __inverse: special(1, (_, [matrix]) => call(matrix.type, 'inverse', matrix)),
    determinant: special(1, (_, [matrix], at) => {
      const { rows } = matrixType(matrix, at);
      return call(FLOAT, 'determinant', floats(matrix, at, rows, rows));
    }),
    sincos: special(3, (cx, [angle, ...results], at) => {
      const held = cx.temporary(commonType([angle], at, 'float'));
      const values = [angle, ...['sin', 'cos'].map((name) => alike(1, name).check(cx, [held], at))];
      return sequence([held, ...results].map((target, index) => assign(cx, '=', target, values[index], at)));
    }),
    modf: special(2, (cx, [number, wholePart], at) => {
      const held = cx.temporary(commonType([number], at, 'float'));
      const cut = alike(1, 'trunc').check(cx, [held], at);
      return sequence([
        assign(cx, '=', held, number, at),
        assign(cx, '=', wholePart, cut, at),
        binary(cx, '-', held, cut, at),
      ]);
    }),
    clip: special(1, (cx, [value], at) => {
      needFragment(cx, at);
      cx.discards = true;
      const below = binary(cx, '<', value, literal(FLOAT, 0), at);
      const test = reduce('||').check(cx, [below], { ...at, text: 'any' });
      return { ...cx.helper('clip', VOID, [test], 'if (a) discard;'), effects: true };
    }),
  }),
);
