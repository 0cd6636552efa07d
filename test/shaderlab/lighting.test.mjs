// Surface shaders and the library's formulas, against values worked out from Unity's documentation.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, drawProgram } from './gpu.mjs';
import { compile, fragment } from './support.mjs';

/**
 * One point at the origin, facing -z, where the camera is. The light is at an angle whose cosine is 0.6, and the shadow
 * hook lets half of it through. The ambient light is 0.1 from all sides.
 */
const SCENE = {
  uniforms: {
    _WorldSpaceCameraPos: '0, 0, -2',
    _WorldSpaceLightPos0: '0.8, 0, -0.6, 0',
    _LightColor0: '1, 2, 3, 1',
    unity_WorldTransformParams: '0, 0, 0, 1',
    ...Object.fromEntries([...'rgb'].map((channel) => [`unity_SHA${channel}`, '0, 0, 0, 0.1'])),
    _MainTex_ST: '2, 3, 0.5, 0.25',
    _SpecColor: 1,
    _Cutoff: 0.5,
  },
  inputs: {
    NORMAL: '0, 0, -1, 0',
    TANGENT: '1, 0, 0, -1',
    TEXCOORD0: '1, 2, 0, 0',
    TEXCOORD1: '3, 4, 0, 0',
    COLOR: 0.75,
  },
};
const LIGHT = [1, 2, 3];
const FACING = 0.6;
/** The cosine between the halfway vector and the normal, and also the light, since the view is along the normal. */
const HALFWAY = Math.sqrt((1 + FACING) / 2);

function surface(pragma, body, { input = 'float3 worldPos;', output = 'SurfaceOutput', more = '', ...request } = {}) {
  const text = `#pragma surface surf ${pragma}\nstruct Input { ${input} };\n${more}\nvoid surf(Input IN, inout ${output} o) { ${body} }`;
  return compile(text, { colorSpace: 'linear', ...request });
}
const shade = async (program) => (await drawProgram(program, SCENE))[0];
const shown = (input, value, more) => shade(surface('Lambert', `o.Emission = ${value};`, { input, ...more }));

test('Lambert is albedo times the shadowed light and the ambient, plus emission', async () => {
  const program = surface('Lambert', 'o.Albedo = 0.5; o.Emission = 0.25; o.Alpha = 0.3;');
  assertNear(await shade(program), [...LIGHT.map((light) => 0.5 * (light * 0.5 * FACING + 0.1) + 0.25), 1]);
  assert.deepEqual([program.surface.blend, program.fragment.emits], ['opaque', true]);
});

test('noshadow and noambient leave out each, and ambient light is encoded for gamma space', async () => {
  assertNear(await shade(surface('Lambert noshadow noambient', 'o.Albedo = 1;')), [FACING]);
  assertNear(await shade(surface('Lambert', 'o.Albedo = 1;', { colorSpace: 'gamma' })), [
    0.3 + 1.055 * 0.1 ** (1 / 2.4) - 0.055,
  ]);
});

test('BlinnPhong adds a highlight whose power is 128 times Specular', async () => {
  const program = surface('BlinnPhong', 'o.Specular = 4 / 128.0; o.Gloss = 0.5;');
  assertNear(
    await shade(program),
    LIGHT.map((light) => light * 0.5 * HALFWAY ** 4 * 0.5),
  );
});

test('Standard is Disney diffuse and a GGX highlight', async () => {
  const [perceptual, roughness] = [0.5, 0.25];
  const schlick = (cosine) => (1 - cosine) ** 5;
  const diffuse = 0.5 * 0.96 * (1 + (2 * HALFWAY ** 2 * perceptual - 0.5) * schlick(FACING));
  const visibility = 0.5 / (FACING * (1 - roughness + roughness) + (FACING * (1 - roughness) + roughness));
  const distribution = roughness ** 2 / (HALFWAY ** 2 * (roughness ** 2 - 1) + 1) ** 2;
  const highlight = visibility * distribution * (0.04 + 0.96 * schlick(HALFWAY));
  const expected = LIGHT.map((light) => (diffuse + highlight) * light * 0.5 * FACING + 0.48 * 0.1);
  const body = 'o.Albedo = 0.5; o.Smoothness = 0.5;';
  assertNear(await shade(surface('Standard', body, { output: 'SurfaceOutputStandard' })), expected, '', 1e-4);
  const specular = surface('StandardSpecular', `${body} o.Specular = 0.04;`, {
    output: 'SurfaceOutputStandardSpecular',
  });
  assertNear(await shade(specular), expected, '', 1e-4);
});

test('the alpha options choose the blend, and keep the alpha', async () => {
  const standard = { output: 'SurfaceOutputStandard' };
  for (const [pragma, blend, alpha, options] of [
    ['Lambert alpha', 'fade', 0.25],
    ['Lambert keepalpha', 'opaque', 0.25],
    ['Lambert decal:add', 'add', 0.25],
    ['Standard alpha : fade', 'fade', 0.25, standard],
    ['Standard alpha', 'premultiplied', 1 - 0.96 * 0.75, standard],
    ['Lambert alphatest:_Cutoff', 'opaque', 0],
  ]) {
    const program = surface(pragma, 'o.Alpha = 0.25;', options);
    assert.equal(program.surface.blend, blend, pragma);
    assertNear((await shade(program)).slice(3), [alpha], pragma);
  }
});

test('a lighting function may have any of the four forms', async () => {
  for (const [parameters, result] of [
    ['half3 light, half atten', 'light.x, atten'],
    ['half3 light, half3 view, half atten', 'light.x * -view.z, atten'],
    ['UnityGI gi', 'gi.light.dir.x, gi.light.color.r'],
    ['half3 view, UnityGI gi', 'gi.light.dir.x * -view.z, gi.light.color.r'],
  ]) {
    const more = `half4 LightingOwn(SurfaceOutput s, ${parameters}) { return half4(${result}, 0, 0); }`;
    assertNear(await shade(surface('Own', '', { more })), [0.8, 0.5], parameters);
  }
});

test("Input's fields are filled by name and semantic", async () => {
  assertNear(await shown('float2 uv_MainTex;', 'IN.uv_MainTex.xyy'), [2.5, 6.25]);
  assertNear(await shown('float2 uv2_MainTex;', 'IN.uv2_MainTex.xyy'), [6.5, 12.25]);
  assertNear(await shown('float4 tint : COLOR; float side : VFACE;', 'IN.tint + IN.side'), [1.75]);
  assertNear(
    await shown('float3 viewDir, worldRefl, worldNormal;', 'IN.viewDir + IN.worldRefl + IN.worldNormal'),
    [0, 0, -3],
  );
  assertNear(await shown('float4 screenPos;', 'IN.screenPos.xyw'), [0.5, 0.5, 1]);
});

test('writing a normal moves it and viewDir to tangent space', async () => {
  const input = 'float3 viewDir, worldRefl; INTERNAL_DATA';
  const bumped = (value) => shown(input, `0; o.Normal = float3(0, 0.6, 0.8); o.Emission = ${value}`);
  assertNear(await bumped('IN.viewDir'), [0, 0, 1]);
  assertNear(await bumped('WorldNormalVector(IN, o.Normal)'), [0, 0.6, -0.8]);
  assertNear(await bumped('WorldReflectionVector(IN, o.Normal)'), [0, 0.96, -0.28]);
  assertNear(await shade(surface('Lambert noshadow noambient', 'o.Albedo = 1; o.Normal = float3(0.8, 0, 0.6);')), [1]);
});

test('a vertex function changes the mesh and passes values on, and finalcolor comes last', async () => {
  const more = `struct Own { float4 vertex : POSITION; float3 normal : NORMAL; };
    void vert(inout Own v, out Input data) { v.vertex.z += 0.25; data.extra = 7; }
    void last(Input IN, SurfaceOutput o, inout fixed4 color) { color.rgb = float3(IN.worldPos.z, IN.extra, IN.uv_MainTex.x); }`;
  const input = 'float3 worldPos; float extra; float2 uv_MainTex;';
  assertNear(await shade(surface('Lambert vertex:vert finalcolor:last', '', { input, more })), [0.25, 7, 2.5]);
});

test('only the attributes that are used are asked for', () => {
  const inputsOf = (body) => surface('Lambert', body).vertex.inputs.sort();
  assert.deepEqual(inputsOf('o.Albedo = 1;'), ['NORMAL', 'POSITION']);
  assert.deepEqual(inputsOf('o.Normal = 1;'), ['NORMAL', 'POSITION', 'TANGENT']);
});

const URP = '#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"';
const valueOf = (body, before) => shade(compile(fragment(body, before), { language: before ? 'hlsl' : 'cg' }));

test("URP's PBR has its own highlight, and shadows only with the keyword", async () => {
  const body = `InputData input = (InputData)0;
    input.normalWS = input.viewDirectionWS = float3(0, 0, -1);
    input.bakedGI = SampleSH(input.normalWS);
    return UniversalFragmentPBR(input, 0.5, 0, 0, 0.5, 1, 0, 1);`;
  const highlight = 0.25 ** 2 / ((HALFWAY ** 2 * (0.25 ** 2 - 1) + 1) ** 2 * HALFWAY ** 2 * (4 * 0.25 + 2));
  const lit = (share) => LIGHT.map((light) => (0.48 + 0.04 * highlight) * light * share * FACING + 0.048);
  assertNear(await valueOf(body, URP), lit(1), '', 1e-4);
  assertNear(
    await valueOf(body, `#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE\n${URP}`),
    lit(0.5),
    '',
    1e-4,
  );
});

test('encodings come back as they went in', async () => {
  const depthNormal =
    'float4 c; DecodeDepthNormal(EncodeDepthNormal(0.3, float3(0.48, -0.6, 0.64)), c.w, c.xyz); return c;';
  assertNear(await valueOf(depthNormal), [0.48, -0.6, 0.64, 0.3]);
  assertNear(
    await valueOf(
      'return float4(LinearToGammaSpace(GammaToLinearSpace(0.5)).x, GammaToLinearSpace(0.5).x, DecodeFloatRGBA(EncodeFloatRGBA(0.7)), 0);',
    ),
    [0.5, 0.214, 0.7],
  );
  assertNear(
    await valueOf('return float4(HsvToRgb(RgbToHsv(float3(0.8, 0.2, 0.5))), RgbToHsv(float3(0, 1, 1)).x);', URP),
    [0.8, 0.2, 0.5, 0.5],
  );
  assertNear(await valueOf('return float4(UnpackNormal(float4(0.8, 0.5, 0, 1)), 0);'), [0.6, 0, 0.8]);
});
