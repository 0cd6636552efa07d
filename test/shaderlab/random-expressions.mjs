// Random HLSL that leans on implicit conversions. It stays clear of what is undefined, and of where glslang departs from
// Direct3D: a remainder of a constant float or of a negative number, a power of a negative one, and `*` on matrices. values.test.mjs has those.

/** Locals for the expressions, in eighths so that most arithmetic is exact. `row` differs between pixels. */
export const LOCALS = `
  float4 f4 = float4(0.625, -1.375, 2.25, -0.125) + row * float4(0.5, 0.75, -1, 0.25);
  float3 f3 = float3(-0.875, 1.625, 0.375) * (row - 1.5);
  float2 f2 = float2(1.125 - row, -2.625);
  float f1 = row * 0.75 - 1.125;
  int4 i4 = int4(3, -2, 0, 7) - (int)row;
  int3 i3 = int3(-5, 4, 1) * (int)row;
  int2 i2 = int2(2, -3) + (int)row;
  int i1 = (int)row - 2;
  uint4 u4 = uint4(1, 9, 4, 6) + (uint)row;
  uint3 u3 = u4.wzy;
  uint2 u2 = u4.zx;
  uint u1 = u4.y;
  bool4 b4 = f4 > 0;
  bool3 b3 = i3 < 1;
  bool2 b2 = i2 == 0;
  bool b1 = row > 1;
  float4x4 m44 = float4x4(f4, f3, 1, f2, f2.yx, i4);
  float3x3 m33 = float3x3(f3, f4.wzy, 1, 2, f1);
  float2x3 m23 = { f4.xyz, f3 };
  float3x2 m32 = { float2(1, 2), f4.xy, f2 };
  float2x2 m22 = float2x2(f2, f1, 3);
`;

const BASES = { f: 'float', i: 'int', u: 'uint', b: 'bool' };
const typeName = (base, size) => BASES[base] + (size > 1 ? size : '');

/** Makes `expression(base, size, depth)`, where `base` is a key of `BASES`. */
export function expressionMaker({ below, pick }) {
  const letters = (from, count) => Array.from({ length: count }, () => 'xyzw'[below(from)]).join('');

  function expression(base, size, depth) {
    if (!depth) return size === 1 && !below(3) ? pick(LITERALS[base]) : base + size;
    const same = (inner = base, length = size) => expression(inner, length, below(2) ? depth - 1 : below(depth));
    // An operand that must be promoted, spread or cut down to fit.
    const loose = (bases) => same(pick([...bases]), pick([1, size, size > 1 ? size + below(5 - size) : 1]));
    const either = (a, symbol, b) => (below(2) ? `(${a} ${symbol} ${b})` : `(${b} ${symbol} ${a})`);
    const wide = 2 + below(3);
    const split = 1 + below(size - 1);
    const anyBase = () => pick(base === 'u' ? ['u', 'b'] : ['f', 'i', 'b']);
    const forms = [
      () => `(${same(base, wide)}).${letters(wide, size)}`,
      () => `((${typeName(base, size)})${below(2) ? same(anyBase()) : same(base, pick([1, 4]))})`,
      () => `(${same('b', pick([1, size]))} ? ${same()} : ${same()})`,
      () =>
        size > 1
          ? `${typeName(base, size)}(${same(anyBase(), split)}, ${same(base, size - split)})`
          : `(${same(base, wide)})[${below(wide)}]`,
      ...{
        f: [
          () => either(same(), pick(['+', '-', '*']), loose('fib')),
          () => `(${same()} ${pick(['+', '-', '*'])} ${same()} ${pick(['+', '-', '*'])} -${same('f', 1)})`,
          () => `(${loose('fi')} / (abs(${same()}) + 0.5))`,
          () => `((abs(${same()}) + row) % ${pick(['2', '0.75'])})`,
          () =>
            `${pick(['abs', 'floor', 'ceil', 'frac', 'trunc', 'saturate', 'sin', 'cos', 'atan', 'radians'])}(${same()})`,
          () => `${pick(['sqrt', 'rsqrt', 'log', 'log2', 'log10', 'rcp'])}(abs(${same()}) + 0.3)`,
          () => `${pick(['exp', 'exp2', 'asin', 'acos', 'tanh'])}(clamp(${same()}, -1, 1))`,
          () => `${pick(['min', 'max', 'step'])}(${same()}, ${same('f', pick([1, size]))})`,
          () => `pow(saturate(${same()}) + 0.3, ${pick(['2', '3.0', '0.5', 'f1'])})`,
          () => `lerp(${same()}, ${same()}, ${same('f', pick([1, size]))})`,
          () => `smoothstep(-1.1, 2.3, ${same()})`,
          () => `atan2(${same()}, abs(${same()}) + 1)`,
          () => `mad(${same()}, ${same()}, ${same()})`,
          ...BY_SIZE[size].map((form) => () => form.replace(/\$(\d)/g, (_, length) => same('f', +length))),
        ],
        i: [
          () => either(same(), pick(['+', '-', '*']), loose('i')),
          () => either(same(), pick(['&', '|', '^']), same(base, pick([1, size]))),
          () => `(${same()} + ${same('b')})`,
          () => `(${same()} / ${pick([2, -3, 5])})`,
          () => `(abs(${same()}) % ${pick([2, 3, 5])})`,
          () => `(${same()} ${pick(['<<', '>>'])} ${below(3)})`,
          () => `${pick(['-', '~', 'abs'])}(${same()})`,
          () => `${pick(['min', 'max'])}(${same()}, ${same()})`,
        ],
        u: [
          () => either(same(), pick(['+', '*']), loose('u')),
          () => either(same(), pick(['&', '|', '^']), same(base, pick([1, size]))),
          () => `(${same()} ${pick(['/', '%', '<<', '>>'])} ${1 + below(3)})`,
        ],
        b: [
          () => either(same(pick(['f', 'i'])), pick(['<', '>', '<=', '>=', '==', '!=']), loose('fi')),
          () => `(${same()} ${pick(['&&', '||'])} ${same()})`,
          () => `(!${same()})`,
          () => (size > 1 ? same() : `${pick(['any', 'all'])}(${same('b', wide)})`),
        ],
      }[base],
    ];
    return pick(forms)();
  }
  return expression;
}

const LITERALS = {
  f: ['0.5', '2.', '.25f', '1e1', '3.0h'],
  i: ['0', '1', '7', '0x1F'],
  u: ['2u', '5U'],
  b: ['(2 > row)'],
};

/** What gives a float vector of each size from other sizes. `$3` stands for any `float3`. */
const BY_SIZE = {
  1: [
    'dot($3, $3)',
    'length($2)',
    'distance($4, $4)',
    'determinant(m33)',
    'm23._m12',
    'm32._31',
    'm44[2][1]',
    'mul($3, $3)',
  ],
  2: ['mul(m23, $3)', 'mul($3, m32)', 'mul(mul(m23, m32), $2)', 'm32[1]', '(m22 + m22)[0]', 'mul((float2x2)m44, $2)'],
  3: [
    'cross($3, $3)',
    'mul(m33, $3)',
    'mul($2, m23)',
    'reflect($3, $3)',
    'transpose(m32)[1]',
    'mul((float3x3)m44, $3)',
    'm23[1]',
  ],
  4: ['mul(m44, $4)', 'mul($4, m44)', 'mul(m44, transpose(m44))[3]', '(m44 * 2 - m44)[1]', 'normalize(abs($4) + 1)'],
};
