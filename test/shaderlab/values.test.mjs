// Values worked out by hand, for what glslang does differently from Direct3D or doesn't have.

import { test } from 'node:test';
import { assertNear, drawProgram } from './gpu.mjs';
import { compile, fragment } from './support.mjs';

/** `one` is 1, but no compiler can know. */
const colorOf = async (body, before, options) =>
  (await drawProgram(compile(fragment(`float one = pixel.x * 2; ${body}`, before)), options))[0];

const CASES = {
  'a remainder has the sign of its left side': [
    'return float4(-7.5 * one % 2, fmod(7.5 * one, -2), (int)(-7 * one) % 3, -7 % 3);',
    [-1.5, 1.5, -1, -1],
  ],
  'whole numbers divide to whole numbers': ['return float4(1 / 2, 1 / 2.0, -7 / 2, sign(one) / 2);', [0, 0.5, -3, 0]],
  'a whole power takes a negative base': [
    'return float4(pow(-3 * one, 2), pow(-2 * one, 3), saturate(pow(-one, 0.5)), pow(0 * one, 0));',
    [9, -8, 0, 1],
  ],
  'edges may be the wrong way round': [
    'return float4(smoothstep(1, 0, 0.25 * one), clamp(one, 3, 2), 0, 0);',
    [0.84375, 2],
  ],
  'halves round to even': ['return round(float4(0.5, 1.5, 2.5, -1.5) * one);', [0, 2, 2, -2]],
  'a shift uses five bits': ['uint by = 33 * one; return float4(1u << by, 0xffffffff >> 28, 0, 0);', [2, 15]],
  'mul cuts down the larger operand': [
    'float4x4 m = float4x4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16); return mul(m, float3(1, 0, one)) + mul(float2(one, 0), m);',
    [5, 14, 23, 32],
  ],
  '* multiplies matrices cell by cell': ['float2x2 m = { 1, 2, 3, 4 }; return (float4)(m * m * one);', [1, 4, 9, 16]],
  'braces in an initializer mean nothing': [
    'float2x2 m = { one, float2(2, 3), { 4 } }; return (float4)m;',
    [1, 2, 3, 4],
  ],
  'a local is 0 in its own initializer': ['float sum = sum + one; return sum;', [1]],
  'a scalar fills a whole matrix': ['float2x2 m = 3 * one; return (float4)m;', [3, 3, 3, 3]],
  'a matrix swizzle can be assigned to': [
    'float2x2 m = 0; m._m01_m10 = float2(one, 2); m._11_22 += 5; return m._m00_m01_m10_m11;',
    [5, 1, 2, 5],
  ],
  'a table may be a matrix of ints': [
    'int2x2 m = { 1, 7, 3, 4 }; return float4(m[0][one] / 2, m._m10, m[1]);',
    [3, 3, 3, 4],
  ],
  'a scalar has swizzles': ['return float4(one.xx, 2.0.x, 3.r);', [1, 1, 2, 3]],
  'brackets without a type are the comma operator': [
    'float4 c = (0.1, 0.2, 0.3, 0.4); return c;',
    [0.4, 0.4, 0.4, 0.4],
  ],
  'both sides of &&, || and ?: are worked out': [
    'int n = 0; bool b = one < 0 && n++ > 0; b = one > 0 || n++ > 0; float f = one > 0 ? 5 : n++; return float4(n, f, 0, 0);',
    [3, 5],
  ],
  'a counter outlives its loop': ['for (int i = 0; i < 3; i++); for (int j = 0; j < 2; j++) i++; return i;', [5]],
  'variables start at 0': [
    'float4 sum; for (int i = 0; i < 2; i++) { float a[2]; a[1]++; sum.x += a[1]; } return sum;',
    [2, 0],
  ],
  'an inner variable may be made from the outer one of its name': ['{ float one = one + 2; return one; }', [3]],
  'names that GLSL reserves are free': [
    'float input = one, output = 2, vec3 = 3, gl_Position = 4, a__b = 5, mix = 6; return float4(input + output, vec3 + gl_Position, a__b, fract(mix));',
    [3, 7, 5, 12],
    'float fract(float main) { return main * 2; }',
  ],
  'an out argument converts on the way in and out': [
    'float4 c = float4(1, 2, 3, 4) * one; int n; float r = twice(c, n); return float4(c.zw, n, r);',
    [6, 4, 2, 9],
    'float twice(inout float3 v, out float part) { v *= 2; part = 2.75; return 9; }',
  ],
  'structs are chosen, cast and spread': [
    'A a = (A)(one * 2); B b = (B)a; A c = one > 2 ? a : (A)0; return float4(b.v, c.x);',
    [2, 2, 2, 0],
    'struct A { float x; int2 y; }; struct B { float3 v; };',
  ],
  'a struct may have methods': [
    'Wave wave; wave.height = 2; wave.grow(one); return float4(wave.at(2), wave.height, shape(0), 0);',
    [12, 3, 7],
    'float shape(float x) { return 7; } struct Wave { float height; float at(float x) { return height * shape(x); } float shape(float x) { return x * x; } void grow(float by) { height += by; } };',
  ],
  'a prototype stands for its function': [
    'return early(one);',
    [4],
    'float late(float x); float early(float x) { return late(x) + 1; } float late(float x) { return 3 * x; }',
  ],
  'an overload further down is not seen': [
    'return early(one);',
    [2],
    'float f(float2 x) { return 2; } float early(float3 x) { return f(x); } float f(float3 x) { return 3; }',
  ],
  'typedefs and templates name types': [
    'vector<float, 2> v = 1; matrix<float, 2, 2> m = 2; unsigned int u = 3; return float4(pair(u, 4), mul(m, v));',
    [3, 4, 4, 4],
    'typedef half2 pair;',
  ],
  'the rarer functions': [
    'float whole, rest = modf(-2.75 * one, whole); return float4(whole + rest / 10, ldexp(1.25, 2 * one), log10(100 * one), lit(one, 0.5, 2).z);',
    [-2.075, 5, 2, 0.25],
  ],
  'clip discards below 0 only': ['clip(float2(0, one)); if (one > 1) clip(-1); return 1;', [1]],
  'a discarded pixel is not written': ['clip(float2(1, -one)); return 1;', [0]],
  'a loop of unknown length runs to its end': ['float n = 0; while (n < 5000 * one) n++; return n;', [5000]],
  'a loop that runs away turns magenta': ['float n = 0; while (one > 0) n++; return n;', [1, 0, 1, 1]],
  'and loops that are too long one after another': [
    'return f() + f();',
    [1, 0, 1, 1],
    'float f() { float n = 0; for (int i = 0; i < 40000; i++) n++; return n; }',
  ],
  'so do loops that run away together': [
    'float n = 0; for (int i = 0; i < 300 * one; i++) for (int j = 0; j < 300; j++) n++; return n;',
    [1, 0, 1, 1],
  ],
};

for (const [title, [body, expected, before]] of Object.entries(CASES)) {
  test(title, async () => assertNear(await colorOf(body, before), expected));
}

test('uniforms may be whole numbers, may be assigned to, and ignore their initializers', async () => {
  const before = 'int _Count; bool _On; float _Gain; float _Unset = 5; const float KNOWN = 6;';
  const body = '_Gain *= 2; return float4(_Count / 2, _On + _Gain, _Unset, KNOWN);';
  assertNear(await colorOf(body, before, { uniforms: { _Count: 7.9, _On: 0.5, _Gain: 4 } }), [3, 9, 0, 6]);
});

test('a texture read gets its coordinates, through any function that it is passed to', async () => {
  const before =
    'sampler2D _A; Texture2D _B; SamplerState s; float2 at(sampler2D map, float4 p) { return tex2Dproj(map, p); }';
  const body = 'return float4(at(_A, float4(2, 6, 0, 4) * one), _B.Sample(s, 0.25, int2(2, -1)).xy);';
  // The stand-in texture is 8 by 4, and holds its own coordinates.
  assertNear(await colorOf(body, before, { texel: 'vec4(p, 0, 0)' }), [0.5, 1.5, 0.5, 0]);
});

test('the stages meet by semantic, whatever the names, order and sizes', async () => {
  const program = compile(`#pragma vertex vert
    #pragma fragment frag
    struct Inner { float2 pair[2] : TEXCOORD1; };
    struct Out { float3 world : POSITION; float4 clip : SV_POSITION; Inner inner; int id : ID; };
    Out vert(float4 position : POSITION, float2 uv : texcoord, out float4 tint : COLOR) {
      Out o = { 9, 9, 9, position, uv, uv * 2, 7 };
      tint = 0.5;
      return o;
    }
    void frag(int id : ID0, float2 second : TEXCOORD2, float red : COLOR0, out float4 color : SV_Target0) {
      color = float4(id, second, red);
    }`);
  assertNear((await drawProgram(program, { inputs: { TEXCOORD0: '1, 2, 0, 0' } }))[0], [7, 2, 4, 0.5]);
});

test('noperspective and nointerpolation are obeyed', async () => {
  const program = compile(`#pragma vertex vert
    #pragma fragment frag
    struct V { float4 clip : SV_POSITION; float usual : A; noperspective float flat : B; nointerpolation float one : C; };
    V vert(float4 p : POSITION) { V o = { p * (p.x > 0 ? 3 : 1), p.x > 0, p.x > 0, p.y }; return o; }
    float4 frag(V i) : SV_Target { return float4(i.usual, i.flat, abs(i.one - 1), 0); }`);
  // The pixel is a quarter of the way to the corner whose w is 3.
  assertNear((await drawProgram(program))[0], [0.1, 0.25, 2]);
});
