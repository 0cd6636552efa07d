// Ways of writing that tutorials have, from Cg's days to Unity 6. Each must link in a browser.

import { test } from 'node:test';
import { drawProgram } from './gpu.mjs';
import { compile, fragment } from './support.mjs';

const STAGES = '#pragma vertex vert\n#pragma fragment frag\n';
const URP = 'Packages/com.unity.render-pipelines.universal';
const urp = (text, ...files) => ({
  language: 'hlsl',
  text: ['ShaderLibrary/Core', ...files].map((file) => `#include "${URP}/${file}.hlsl"\n`).join('') + text,
});

const IDIOMS = {
  'Cg with its own uniforms, old names and parameters': `${STAGES}
    uniform float4 _LightColor0; uniform float4x4 _Object2World; uniform sampler2D _Tex : register(s0);
    void vert(in float4 at : POSITION, float3 n : NORMAL, out float4 clip : POSITION, out float4 lit : TEXCOORD0, uniform float4 _Tint) {
      clip = mul(UNITY_MATRIX_MVP, at);
      for (int index = 0; index < 4; index++) lit += unity_LightColor[index] * unity_4LightAtten0[index];
      lit.rgb += mul(_Object2World, float4(n * unity_Scale.w, 0.0)).xyz * _LightColor0 + UNITY_LIGHTMODEL_AMBIENT * _Tint;
    }
    half4 frag(float4 pixel : WPOS, float4 lit : TEXCOORD0) : COLOR { if (lit.a < .5) { discard; } return tex2D(_Tex, pixel.xy) * lit; }`,
  'a forward pass with tangent space, shadows and fog': `${STAGES}#pragma multi_compile_fwdbase nolightmap
    #include "Lighting.cginc"
    #include "AutoLight.cginc"
    struct v2f { float4 pos : SV_POSITION; float3 light : TEXCOORD0; float3x3 frame : TEXCOORD4; LIGHTING_COORDS(1, 2) UNITY_FOG_COORDS(3) UNITY_VERTEX_OUTPUT_STEREO };
    v2f vert(appdata_tan v) {
      v2f o; UNITY_INITIALIZE_OUTPUT(v2f, o) UNITY_SETUP_INSTANCE_ID(v);
      TANGENT_SPACE_ROTATION;
      o.pos = UnityObjectToClipPos(v.vertex); o.frame = rotation; o.light = mul(rotation, ObjSpaceLightDir(v.vertex)).xyz;
      TRANSFER_VERTEX_TO_FRAGMENT(o); TRANSFER_SHADOW(o) UNITY_TRANSFER_FOG(o, o.pos);
      return o;
    }
    fixed4 frag(v2f i) : SV_Target {
      UNITY_LIGHT_ATTENUATION(atten, i, 0);
      fixed4 c = fixed4(mul(i.light, i.frame), 1) * atten * LIGHT_ATTENUATION(i) + UNITY_SAMPLE_TEXCUBE(unity_SpecCube0, i.light);
      UNITY_APPLY_FOG(i.fogCoord, c); return c;
    }`,
  'a shadow caster': `${STAGES}struct v2f { V2F_SHADOW_CASTER; };
    v2f vert(appdata_base v) { v2f o; TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) return o; }
    float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }`,
  'an image effect with a kernel': `#pragma vertex vert_img\n#pragma fragment frag
    #define STEPS 1, 1.5, 2
    sampler2D _MainTex; sampler2D_float _CameraDepthTexture; half4 _MainTex_TexelSize; static const float steps[3] = { STEPS, };
    struct Out { fixed4 color : SV_Target; float depth : SV_Depth; };
    Out frag(v2f_img i) {
      const half kernel[3][3] = { -1, 0, 1, -2, 0, 2, -1, 0, 1 }; float2 offsets[2] = { { 0, 1 }, float2(1, 0) };
      Out o = (Out)0;
      UNITY_UNROLL for (int x = -1; x <= 1; ++x) [unroll(3)] for (uint y = 0; y < 3; y++)
        o.color += kernel[x + 1][y] * tex2D(_MainTex, i.uv + offsets[y % 2] * steps[y] * _MainTex_TexelSize);
      o.depth = Linear01Depth(UNITY_SAMPLE_DEPTH(tex2D(_CameraDepthTexture, i.uv)));
      return o;
    }`,
  'a port from GLSL by macros': fragment(
    'vec2 p = mod(pixel.xy, 2.); p = mul(p, mat2(.8, -.6, .6, .8)); for (float i = 0., t; i < 1.; i += .1) p += t = sin(i * iTime); return vec4(mix(vec3(0), p.xyx, .5), 1);',
    '#define vec2 float2\n#define vec3 float3\n#define vec4 float4\n#define mat2 float2x2\n#define mix lerp\n#define iTime _Time.y\n#define mod(x,y) (x-y*floor(x/y))',
  ),
  'variables named as types and modifiers are': fragment(
    'float3 vector = 1, point = 2; float4x4 matrix = 0; float sample = 1, line = 2, texture = 3; return (vector).x + point.x * (sample) - (line) + texture + matrix[0];',
  ),
  'instanced properties, old and new': fragment(
    'return UNITY_ACCESS_INSTANCED_PROP(Props, _A) + UNITY_ACCESS_INSTANCED_PROP(_B);',
    'UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float4, _A) UNITY_INSTANCING_BUFFER_END(Props) cbuffer Old : register(b0) { float _B : packoffset(c0); };',
  ),
  'a surface shader over Standard': `#pragma surface surf Glow fullforwardshadows vertex:vert addshadow
    #pragma lighting Glow exclude_path:prepass
    #include "UnityPBSLighting.cginc"
    sampler2D _CameraDepthTexture; int _Length = 0; float3 _Points[20];
    struct Input { float2 uv_MainTex : TEXCOORD0; float4 screenPos; float3 lightDir; float eye; float4 corners[2]; UNITY_FOG_COORDS(1) };
    inline fixed4 LightingGlow(SurfaceOutputStandard s, fixed3 view, UnityGI gi) { return LightingStandard(s, view, gi) + gi.light.dir.x; }
    void LightingGlow_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data); }
    void vert(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); COMPUTE_EYEDEPTH(o.eye); o.corners[1] = v.color; }
    void surf(Input IN, inout SurfaceOutputStandard o) {
      for (int i = 0; i < _Length; i++) o.Albedo += _Points[i] + IN.corners[1];
      o.Alpha = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, UNITY_PROJ_COORD(IN.screenPos))) - IN.eye;
    }`,
  'an entry named by a macro': `#define VERTEX vert_img\n#pragma vertex VERTEX\n#pragma fragment frag\nfixed4 frag() : SV_Target { return 1; }`,
  'a lit URP pass': urp(
    `${STAGES}#pragma multi_compile _ _MAIN_LIGHT_SHADOWS
    #define _SPECULAR_COLOR
    TEXTURE2D(_Height); SAMPLER(sampler_Height);
    CBUFFER_START(UnityPerMaterial) real4 _Tint; CBUFFER_END
    struct V { float4 clip : SV_POSITION; float3 world : VAR_POSITION, normal : VAR_NORMAL; DECLARE_LIGHTMAP_OR_SH(uv, sh, 1); };
    V vert(float3 at : POSITION, float3 n : NORMAL) {
      VertexPositionInputs p = GetVertexPositionInputs(at); V o = (V)0;
      o.clip = p.positionCS; o.world = p.positionWS; o.normal = GetVertexNormalInputs(n).normalWS; OUTPUT_SH(o.normal, o.sh);
      return o;
    }
    half4 frag(V i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_TARGET {
      InputData inputData = (InputData)0; SurfaceData s = (SurfaceData)0;
      inputData.normalWS = i.normal * IS_FRONT_VFACE(face, 1, -1); inputData.bakedGI = SAMPLE_GI(i.uv, i.sh, i.normal);
      inputData.shadowCoord = TransformWorldToShadowCoord(i.world);
      s.albedo.xy = ParallaxMapping(TEXTURE2D_ARGS(_Height, sampler_Height), i.normal, 0.1, i.world.xy);
      LIGHT_LOOP_BEGIN(GetAdditionalLightsCount()) s.emission += GetAdditionalLight(lightIndex, i.world, half4(1, 1, 1, 1)).color; LIGHT_LOOP_END
      s.emission += ComputeWorldSpacePosition(i.clip.xy / _ScaledScreenParams.xy, SampleSceneDepth(i.clip.xy), UNITY_MATRIX_I_VP);
      return UniversalFragmentBlinnPhong(inputData, s) * _Tint;
    }`,
    'ShaderLibrary/Lighting',
    'ShaderLibrary/DeclareDepthTexture',
  ),
  "URP's own passes": urp(
    '#pragma vertex LitPassVertexSimple\n#pragma fragment LitPassFragmentSimple',
    'Shaders/SimpleLitInput',
    'Shaders/SimpleLitForwardPass',
  ),
  'a full-screen URP pass': urp(`#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
    #pragma vertex Vert
    #pragma fragment frag
    float4 frag(Varyings i) : SV_Target {
      UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i); uint w, h; _BlitTexture.GetDimensions(w, h);
      return SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.texcoord) + LOAD_TEXTURE2D_X(_BlitTexture, i.texcoord * float2(w, h));
    }`),
};

for (const [title, idiom] of Object.entries(IDIOMS)) {
  const { text = idiom, language = 'cg' } = idiom;
  test(title, () => drawProgram(compile(text, { language }), { width: 0 }));
}
