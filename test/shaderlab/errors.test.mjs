import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compile, fragment, MissingInclude, ShaderError } from './support.mjs';

/** `@` marks the line that the error must name. */
function assertRefused(marked, message) {
  const line = marked.split('\n').findIndex((text) => text.includes('@')) + 1;
  assert.throws(
    () => compile(marked.replace('@', '')),
    (error) => {
      assert(error instanceof ShaderError, error.stack);
      assert.match(error.message, message);
      if (line) assert.equal(`${error.file}:${error.line}`, `test.shader:${line}`, error.message);
      return true;
    },
  );
}

const inBody = (code, before) => fragment(`\n${code}\nreturn 1;`, before);
const chain = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');

const MISTAKES = [
  [inBody('@float a = 1\n\nfloat b;'), /Expected ";" but found "float"/],
  [inBody('@float a = 1；'), /found "；"/],
  [inBody('@float a = _Colour;'), /"_Colour" is not declared/],
  [inBody('@vec3 a;'), /"vec3" is not a known type/],
  [inBody('@float a = mix(0, 1, 0.5);'), /function "mix" is not declared/],
  [inBody('@float a = lerp(0, 1);'), /No version of lerp takes \(int, int\)/],
  [inBody('@float4 a = pixel.xyz;'), /Can't convert float3 to float4/],
  [inBody('@float4 a = float4(pixel, 1);'), /float4 takes 4 numbers, not 5/],
  [inBody('@float a = pixel.xy.z;'), /float2 has no member "z"/],
  [inBody('@pixel.xx = 1;'), /can't be assigned to/],
  [inBody('const float a = pixel.x;\n@a++;'), /"a" is a constant/],
  [inBody('float a[2];\n@a[2] = 1;'), /no element 2/],
  [inBody('@float a[pixel.x];'), /must be a constant/],
  [inBody('@float4 a = UNITY_MATRIX_V * pixel;'), /Is mul\(\) meant/],
  [inBody('@break;'), /outside any loop/],
  [inBody('f(1);', '@float f(float x) { return f(x); }'), /can't recurse/],
  [inBody('f();', '@float f() { }'), /must return a float/],
  [inBody('', 'struct A { float x;\n@}\nfloat y;'), /Expected ";"/],
  [inBody('', '@void f() { if (true) {\n}'), /"{" is never closed/],
  [inBody('@/* open'), /comment is never closed/],
  [inBody('', '@#ifdef A'), /no #endif/],
  [inBody('', '@#error Needs a newer Unity'), /Needs a newer Unity/],
  [inBody('@float2 a = TRANSFORM_TEX(pixel, _MainTex);'), /"_MainTex_ST" is not declared/],
  [inBody('@float2 a = TRANSFORM_TEX(pixel);'), /takes 2 arguments, not 1/],
  [inBody('', '@MY_MACRO(1)'), /"MY_MACRO" is not a known macro/],
  ['#pragma fragment frag\n@#pragma vertex vret\nfloat4 frag() { return 1; }', /"vret" is not defined/],
  ['float4 frag() { return 1; }', /no "#pragma vertex"/],
  [
    '@#pragma surface surf Toon\nstruct Input { float x; }; void surf(Input i, inout SurfaceOutput o) {}',
    /"LightingToon" is not defined/,
  ],
];

const UNSUPPORTED = [
  [inBody('', '@#pragma geometry geom'), /no geometry stage/],
  [inBody('', '@#pragma hull patch'), /no tessellation stage/],
  [inBody('', '@#pragma kernel Main'), /no compute stage/],
  ['\n@#pragma surface surf Lambert tessellate:edges', /no tessellation stage/],
  [inBody('float a = _Data[0];', '@StructuredBuffer<float> _Data;'), /no StructuredBuffer/],
  [inBody('@_T.Gather(s, 0);', 'Texture2D _T; SamplerState s;'), /Gather is not supported/],
  [inBody('', '@interface Shape { float area(); };'), /"interface" is not supported/],
  [
    inBody('', '@#include "Packages/com.unity.render-pipelines.high-definition/Runtime/Lit.hlsl"'),
    /high-definition.* is not supported/,
  ],
  [`@${fragment('return id;').trim().replace('pixel : SV_Position', 'id : SV_PrimitiveID')}`, /no SV_PRIMITIVEID/],
];

const RUNAWAYS = [
  [inBody('@M40', `#define M0 ;\n${chain(40, (n) => `#define M${n} M${n - 1} M${n - 1}`)}`), /more than 500000 tokens/],
  [inBody(`@${'D('.repeat(40)}x${')'.repeat(40)}`, '#define P(a) a##a\n#define D(a) P(a)'), /more than 500000 tokens/],
  [inBody(`@${'F('.repeat(300)}1${')'.repeat(300)};`, '#define F(a) a'), /nest more than 200 deep/],
  [inBody(`@float a = ${'('.repeat(9999)}1${')'.repeat(9999)};`), /nests more than 200 deep/],
  [inBody(`@float a = 1${' + pixel.x'.repeat(9999)};`), /nests more than 200 deep/],
  [inBody(`@${'{'.repeat(9999)}${'}'.repeat(9999)}`), /nests more than 200 deep/],
  [
    inBody('f999();', `void f0() {}\n${chain(999, (n) => `void f${n}() { f${n - 1}(); }`)}`),
    /nests more than 200 deep/,
  ],
  [
    inBody('f40();', `void f0() {}\n${chain(40, (n) => `void f${n}() { f${n - 1}(); f${n - 1}(); }`)}`),
    /more than 10000 calls/,
  ],
  [inBody('@float4 a[100000000];'), /at most 16384 numbers/],
  [
    inBody('S40 s;', `struct S0 { float x; };\n${chain(40, (n) => `struct S${n} { S${n - 1} a, b; };`)}`),
    /at most 16384 numbers/,
  ],
  [inBody(`float a[16000];${'a = (float[16000])1;'.repeat(99)}`), /more than 500000 values/],
  [inBody('@while (true) { pixel++; }'), /never ends/],
  [inBody('@for (int i = 0; i < 1000000; i++) pixel++;'), /1000000 turns, and the limit is 65536/],
  [inBody('@for (int i = 300; i > 0; i -= 1) f();', 'void f() { for (int j = 1; j <= 300; j++); }'), /90000 turns/],
];

for (const [kind, cases] of Object.entries({ mistake: MISTAKES, unsupported: UNSUPPORTED, runaway: RUNAWAYS })) {
  for (const [text, message] of cases) test(`${kind}: ${message.source}`, () => assertRefused(text, message));
}

test('a file that includes itself is refused, and so are files that double', () => {
  const text = inBody('', '#include "0"');
  assert.throws(() => compile(text, { files: { 0: '\n#include "0"' } }), {
    message: /more than 32 deep/,
    file: '0',
    line: 2,
  });
  const files = Array.from({ length: 30 }, (_, n) => `#include "${n + 1}"\n`.repeat(n < 29 ? 2 : 0));
  assert.throws(() => compile(text, { files }), /more than 500000 tokens/);
});

test('a missing include names its path and the file that wants it', () => {
  assert.throws(
    () => compile(inBody('', '#include "a.cginc"'), { files: { 'a.cginc': '\n\n#include "../b.cginc"' } }),
    (error) =>
      error instanceof MissingInclude && `${error.path} ${error.file}:${error.line}` === '../b.cginc a.cginc:3',
  );
});

test("each line of GLSL leads back to the author's file and line", () => {
  const files = { 'a.cginc': '\nfloat f() {\nreturn 123.5; }' };
  const { glsl, lines } = compile(fragment('\nreturn f() + 456.5;', '#include "a.cginc"'), { files }).fragment;
  const origin = (text) => lines[glsl.split('\n').findIndex((line) => line.includes(text))];
  assert.deepEqual(
    [origin('123.5'), origin('456.5')],
    [
      { file: 'a.cginc', line: 3 },
      { file: 'test.shader', line: 3 },
    ],
  );
});

test('what no entry reaches is left out', () => {
  const { glsl, uniforms } = compile(
    inBody('', 'RWBuffer<float> _B; float _Idle; float idle() { return _B[0]; }'),
  ).fragment;
  assert.deepEqual(uniforms, []);
  assert.doesNotMatch(glsl, /idle/i);
});
