// The same HLSL goes through our compiler, and through glslang and SPIRV-Cross. Both results run on one GPU.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, draw, drawProgram, PLAIN_VERTEX } from './gpu.mjs';
import { expressionMaker, LOCALS } from './random-expressions.mjs';
import { compile, fragment, randomFrom, run, withFiles } from './support.mjs';

const ROWS = 4;
const SEEDS = Number(process.env.TEST_SEEDS ?? 6);

function referenceGlsl(hlsl) {
  return withFiles({ 'in.hlsl': hlsl }, (folder) => {
    const { status, output } = run(
      'glslangValidator',
      '-D -V -Od -S frag -e frag in.hlsl -o out.spv'.split(' '),
      folder,
    );
    assert.equal(status, 0, output + hlsl.split('\n')[/hlsl:(\d+)/.exec(output)?.[1] - 1]);
    return run('spirv-cross', '--es --version 300 out.spv'.split(' '), folder).output.replace('mediump', 'highp');
  });
}

/** Each case is statements that return a `float4`, and has a column of pixels. */
async function compare(cases, before = '') {
  const branches = cases.map((code, column) => `if (column == ${column}) { ${code} }`).join('\n');
  const hlsl = fragment(`int column = pixel.x; float row = floor(pixel.y); ${LOCALS} ${branches} return 0;`, before);
  const ours = await drawProgram(compile(hlsl), { width: cases.length, height: ROWS });
  const theirs = await draw(PLAIN_VERTEX, referenceGlsl(hlsl), cases.length, ROWS);
  theirs.forEach((pixel, index) => assertNear(ours[index], pixel, cases[index % cases.length]));
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`random expressions have glslang's values (seed ${seed})`, () => {
    const random = randomFrom(seed);
    const expression = expressionMaker(random);
    const one = () => {
      const size = 1 + random.below(4);
      return `float${size > 1 ? size : ''} value = ${expression(random.pick([...'fffiub']), size, 4)}; return float4(value${', 0'.repeat(4 - size)});`;
    };
    return compare(Array.from({ length: 50 }, one));
  });
}

test("statements, structs and calls have glslang's values", () =>
  compare(
    [
      'float sum = 0; for (int i = 0; i < 9; i++) { if (i == 2) continue; if (i > row + 3) break; sum += i; } return sum;',
      'int n = 0; do { n += 2; } while (n < row * 3); while (n % 5) n++; return n;',
      'float4 c = 0; switch (i1) { case -2: c.x = 1; case -1: c.y = 2; break; default: c.z = 3; } return c;',
      'f4.zx += f2; f4.yw *= 2; f4 /= 4; i4 <<= 1; i4.x--; return f4 + i4;',
      'int a = i1++; int b = ++i1; return float4(a, b, i1, 0);',
      'Ray ray = (Ray)0; ray.from = f3; ray.steps[1] = 2; advance(ray, f1); return float4(ray.from, ray.steps[1]);',
      'Ray ray = { f3, { 1, 2 } }; return float4(ray.from.zy, ray.steps[0], ray.steps[1]);',
      'float low, high; sorted(f2, low, high); return float4(low, high, 0, 0);',
      'return float4(which(f1), which(i1), which(f3), which(f2, 7));',
      'return float4(which(f2), TABLE[(int)row], GRID[1][(int)row % 3], 0);',
      'count(); count(); return calls;',
      'float s, c; sincos(f1, s, c); return float4(s, c, 0, 0);',
      'm33[1] = f3; m33[2][0] = 5; m33._m01 = 4; return float4(mul(m33, f4.xyz), 0);',
      'return float4(asuint(f1) >> 20, asint(f2) >> 20, asfloat(0x3fc00000u));',
      'return float4(refract(normalize(f3), float3(0, 1, 0), 0.75), 0);',
      'float3 cut = f4; float first = f4; int whole = f4.y; return float4(cut.z, first, whole, 0);',
    ],
    `struct Ray { float3 from; float steps[2]; };
    void advance(inout Ray ray, float by) { ray.from += by * ray.steps[1]; ray.steps[1]++; }
    void sorted(float2 pair, out float low, out float high) { low = min(pair.x, pair.y); high = max(pair.x, pair.y); }
    float which(float x) { return 1; }
    float which(int x) { return 2; }
    float which(float3 x) { return 3; }
    float which(float2 x, float rest = 4) { return rest; }
    static const float TABLE[] = { 3, 1, 4, 1.5 };
    static const float GRID[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } };
    static int calls = 10;
    void count() { calls++; }`,
  ));
