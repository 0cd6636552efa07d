// Whatever the text, the compiler either gives GLSL that validates, or a ShaderError at one of the text's lines.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compile, faultsIn, randomFrom, ShaderError } from './support.mjs';

const ROUNDS = Number(process.env.TEST_ROUNDS ?? 1500);

const SHARED = `#define TWICE(x) ((x) * 2)
#if defined(A) || 1 > 0
#define JOIN(a, b) a##b
#endif
typedef float2 pair;
sampler2D _MainTex; float4 _MainTex_ST; samplerCUBE _Cube; Texture2D _Map; SamplerState state;
uniform int _Count; bool _On; float4x4 _Matrix; float3 _Points[3];
static const float WEIGHTS[2][2] = { 1, 2, 3, 4 }; static uint seed = 7u;
struct Hit { float3 at; int id; float path[2]; };
float3 bend(inout Hit hit, out float size, sampler2D map, float by = 0.5) {
  size = length(hit.at) % 2; hit.path[1] += by; seed ^= seed << 3;
  return tex2D(map, hit.at.xy).rgb * WEIGHTS[hit.id & 1][0];
}
float4 shade(float3 p) {
  Hit hit = (Hit)0; int size; float3x3 turn = (float3x3)_Matrix; turn._m00_m11 = pair(1, 2);
  for (int i = 0; i < 3; i++) { if (!_On && i > _Count) break; else hit.at += mul(turn, _Points[i]); }
  do { p = p.zxy / 2; } while (any(p > 1));
  switch (_Count) { case 1: p.x--; break; default: p = -p; }
  p += bend(hit, size, JOIN(_Main, Tex)) + texCUBElod(_Cube, float4(p, 1)) + _Map.SampleLevel(state, p, 0);
  return size > 0 ? float4(TWICE(p), 1) : lerp(pow(p.x, 2), dot(p, p), saturate(cross(p, hit.at)).y);
}
`;

const SAMPLES = [
  `#pragma vertex vert\n#pragma fragment frag\n${SHARED}
  struct v2f { float4 clip : SV_POSITION; float3 normal : TEXCOORD0; float2 uv[2] : TEXCOORD1; };
  v2f vert(appdata_base v) { v2f o; o.clip = UnityObjectToClipPos(v.vertex); o.normal = shade(v.normal); o.uv[1] = TRANSFORM_TEX(v.texcoord, _MainTex); return o; }
  fixed4 frag(v2f i, fixed face : VFACE) : SV_Target { clip(i.uv[1] - ddx(face)); return shade(i.normal); }`,
  `#pragma surface surf Lambert vertex:vert alpha:fade\n${SHARED}
  struct Input { float2 uv_MainTex; float3 viewDir; float extra; INTERNAL_DATA };
  void vert(inout appdata_full v, out Input o) { o.extra = v.color; }
  void surf(Input IN, inout SurfaceOutput o) { o.Normal = IN.viewDir; o.Albedo = shade(WorldNormalVector(IN, o.Normal)); }`,
];

const kindOf = (piece) => (/^\d/.test(piece) ? 'number' : /^\w/.test(piece) ? 'name' : 'symbol');
const EXTRAS =
  'void bool2 int3x3 uint4 half2x4 return discard const static out 0 1e39 4294967295 " \\ # ## ? : ~ && || == ... \0 é'.split(
    ' ',
  );

for (const [index, sample] of SAMPLES.entries()) {
  test(`a damaged program is compiled or refused, and never crashes (sample ${index})`, () => {
    const { below, pick } = randomFrom(index + 1);
    const pieces = sample.match(/(\w+|[-+<>=&|^#]+|\S)\s*/g);
    const pool = [...new Set([...pieces.map((piece) => piece.trim()), ...EXTRAS])].map((piece) => `${piece} `);
    const programs = { whole: compile(sample) };
    for (let round = 0; round < ROUNDS; round++) {
      const damaged = [...pieces];
      const at = below(damaged.length);
      // Like for like mostly parses, and so reaches the type checker.
      const alike = () => [pick(pool.filter((piece) => kindOf(piece) === kindOf(pieces[at])))];
      const [removed, added] = pick([
        [1, alike],
        [1, alike],
        [1, alike],
        [1 + below(4), () => []],
        [0, () => [pick(pool)]],
        [below(9) ? 2 : Infinity, alike],
      ]);
      damaged.splice(at, removed, ...added());
      const text = damaged.join('');
      const change = `${round}: ${damaged.slice(Math.max(at - 5, 0), at + 5).join('')}`;
      try {
        programs[change] = compile(text);
      } catch (error) {
        assert(error instanceof ShaderError, `${change}\n${error.stack}`);
        assert(error.file === 'test.shader' && error.line >= 1 && error.line <= text.split('\n').length, change);
      }
    }
    assert(Object.keys(programs).length > ROUNDS / 20, 'Too few survive to test the checker');
    assert.deepEqual(faultsIn(programs), []);
  });
}
