// The inputs and passes of URP's own shaders, which authors include whole: LitInput.hlsl, ShadowCasterPass.hlsl and so on.
#include "urpLighting"

float4 _BaseMap_ST, _BaseColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _OcclusionStrength, _Surface;
float3 _LightDirection, _LightPosition;
Texture2D _MetallicGlossMap, _SpecGlossMap, _OcclusionMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_OcclusionMap;

// The names of every pass's own version of these two are here together.
struct Attributes {
  float4 positionOS : POSITION, position : POSITION, tangentOS : TANGENT;
  float3 normalOS : NORMAL, normal : NORMAL;
  float2 texcoord : TEXCOORD0, uv : TEXCOORD0;
};

struct Varyings { float4 positionCS : SV_POSITION; float2 uv; float3 positionWS, normalWS; float4 tangentWS; };

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData s) {
  float4 base = _BaseMap.Sample(sampler_BaseMap, uv);
#if !defined(_METALLICSPECGLOSSMAP)
  float4 finish = 1;
  s.metallic = _Metallic;
  s.specular = _SpecColor.rgb;
#else
#ifdef _SPECULAR_SETUP
  float4 finish = _SpecGlossMap.Sample(sampler_SpecGlossMap, uv);
#else
  float4 finish = _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv);
#endif
  s.metallic = finish.r;
  s.specular = finish.rgb;
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
  finish.a = base.a;
#endif
  s.smoothness = finish.a * _Smoothness;
  s.alpha = Alpha(base.a, _BaseColor, _Cutoff);
  s.albedo = AlphaModulate(base.rgb * _BaseColor.rgb, s.alpha);
  s.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
  s.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
  s.occlusion = 1;
#ifdef _OCCLUSIONMAP
  s.occlusion = lerp(1, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#endif
}

float4 GetShadowPositionHClip(Attributes input) { return TransformObjectToHClip(input.positionOS); }

Varyings LitPassVertex(Attributes input) {
  Varyings output = {
    TransformObjectToHClip(input.positionOS), TRANSFORM_TEX(input.texcoord, _BaseMap), TransformObjectToWorld(input.positionOS),
    TransformObjectToWorldNormal(input.normalOS), TransformObjectToWorldDir(input.tangentOS), input.tangentOS.w
  };
  return output;
}

void InitializeInputData(Varyings input, float3 normalTS, out InputData data) {
  data.positionWS = input.positionWS;
  data.normalWS = normalize(mul(normalTS, CreateTangentToWorld(input.normalWS, input.tangentWS.xyz, input.tangentWS.w)));
  data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
  data.bakedGI = SampleSH(data.normalWS);
}

float4 LitPassFragment(Varyings input) : SV_Target {
  SurfaceData surface;
  InitializeStandardLitSurfaceData(input.uv, surface);
  InputData data;
  InitializeInputData(input, surface.normalTS, data);
  return UniversalFragmentPBR(data, surface);
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData s) {
  InitializeStandardLitSurfaceData(uv, s);
#ifdef _SPECGLOSSMAP
  float4 gloss = _SpecGlossMap.Sample(sampler_SpecGlossMap, uv) * _SpecColor;
#else
  float4 gloss = _SpecColor;
#endif
  s.specular = gloss.rgb;
  s.smoothness = gloss.a;
}

float4 LitPassFragmentSimple(Varyings input) : SV_Target {
  SurfaceData surface;
  InitializeSimpleLitSurfaceData(input.uv, surface);
  InputData data;
  InitializeInputData(input, surface.normalTS, data);
  return UniversalFragmentBlinnPhong(data, surface);
}

float4 UnlitPassFragment(Varyings input) : SV_Target {
  float4 base = _BaseMap.Sample(sampler_BaseMap, input.uv);
  return float4(base.rgb * _BaseColor.rgb, Alpha(base.a, _BaseColor, _Cutoff));
}

float4 ShadowPassFragment(Varyings input) : SV_Target {
#ifdef _ALPHATEST_ON
  UnlitPassFragment(input);
#endif
  return 0;
}

float4 DepthOnlyFragment(Varyings input) : SV_Target { return ShadowPassFragment(input); }

float4 DepthNormalsFragment(Varyings input) : SV_Target {
  return ShadowPassFragment(input) + float4(normalize(input.normalWS), 0);
}

Varyings UnlitPassVertex(Attributes input) { return LitPassVertex(input); }
Varyings ShadowPassVertex(Attributes input) { return LitPassVertex(input); }
Varyings DepthOnlyVertex(Attributes input) { return LitPassVertex(input); }
Varyings DepthNormalsVertex(Attributes input) { return LitPassVertex(input); }
Varyings LitPassVertexSimple(Attributes input) { return LitPassVertex(input); }
