// URP's Lighting.hlsl and Shadows.hlsl, for the main light. There are no additional lights and no lightmaps.
#include "urp"
#include "urpBrdf"

#define UNIVERSAL_LIGHTING_INCLUDED
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define MAX_VISIBLE_LIGHTS 8
#define DECLARE_LIGHTMAP_OR_SH(uv, name, index) float3 name : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result)
#define OUTPUT_SH(normal, result) result = SampleSH(normal)
#define OUTPUT_SH4(position, normal, view, result, ...) OUTPUT_SH(normal, result)
#define SAMPLE_GI(uv, ambient, normal) SampleSH(normal)
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)
#define SETUP_DEBUG_TEXTURE_DATA(...)
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; lightIndex++) {
#define LIGHT_LOOP_END }

// The scene knows each pixel's shadow, so a shadow coordinate carries nothing.
Texture2D _MainLightShadowmapTexture;
SamplerState sampler_MainLightShadowmapTexture, sampler_LinearClampCompare;
struct ShadowSamplingData { float4 shadowmapSize; };
float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1); }
float4 GetShadowCoord(VertexPositionInputs inputs) { return float4(inputs.positionWS, 1); }

float MainLightRealtimeShadow(float4 coord) {
#if !defined(_RECEIVE_SHADOWS_OFF) && (defined(_MAIN_LIGHT_SHADOWS) || defined(MAIN_LIGHT_CALCULATE_SHADOWS))
  return __shadow();
#else
  return 1;
#endif
}

float MainLightShadow(float4 coord, float3 position, float4 mask, float4 channels) {
  return MainLightRealtimeShadow(coord);
}

float AdditionalLightShadow(int index, float3 position, float3 direction, float4 mask, float4 channels) { return 1; }
float AdditionalLightRealtimeShadow(int index, float3 position, float3 direction = 0) { return 1; }
ShadowSamplingData GetMainLightShadowSamplingData() { return (ShadowSamplingData)0; }
static const float4 _MainLightShadowParams = float4(1, 1, 0, 0);
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float4x4 _MainLightWorldToShadow[5];
float ComputeCascadeIndex(float3 position) { return 0; }
float3 SampleMainLightCookie(float3 position) { return 1; }
float GetMainLightShadowStrength() { return 1; }
float GetMainLightShadowFade(float3 position) { return 0; }
float SampleScreenSpaceShadowmap(float4 coord) { return __shadow(); }
float GetShadowFade(float3 position) { return 0; }

float SampleShadowmap(
  Texture2D map, SamplerState state, float4 coord, ShadowSamplingData data, float4 strength, bool perspective = true
) {
  return lerp(1, __shadow(), strength.x);
}

float SampleShadowmap(
  float4 coord, Texture2D map, SamplerState state, ShadowSamplingData data, float4 strength, bool perspective = true
) {
  return lerp(1, __shadow(), strength.x);
}

float3 ApplyShadowBias(float3 position, float3 normal, float3 light) { return position; }
float4 ApplyShadowClamping(float4 clip) { return clip; }
float4 CalculateShadowMask(InputData input) { return 1; }
float4 _MainLightOcclusionProbes, _ShadowBias, _AdditionalLightsPosition[8], _AdditionalLightsColor[8];

struct Light { float3 direction, color; float distanceAttenuation, shadowAttenuation; uint layerMask; };
struct AmbientOcclusionFactor { float indirectAmbientOcclusion, directAmbientOcclusion; };
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return (AmbientOcclusionFactor)1; }

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float occlusion) {
  return (AmbientOcclusionFactor)float2(occlusion, 1);
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData input, SurfaceData surface) {
  return CreateAmbientOcclusionFactor(0, surface.occlusion);
}

float SampleAmbientOcclusion(float2 uv) { return 1; }

Light GetMainLight() {
  Light light = { _WorldSpaceLightPos0.xyz, _LightColor0.rgb, 1, 1, 0xffffffff };
  return light;
}

Light GetMainLight(float4 coord, float3 position = 0, float4 mask = 1) {
  Light light = GetMainLight();
  light.shadowAttenuation = MainLightRealtimeShadow(coord);
  return light;
}

Light GetMainLight(InputData input, float4 mask, AmbientOcclusionFactor occlusion) {
  return GetMainLight(input.shadowCoord);
}

int GetAdditionalLightsCount() { return 0; }
int GetPerObjectLightIndex(uint index) { return index; }

Light GetAdditionalLight(uint index, float3 position, float4 mask = 1) {
  Light light;
  light.direction.y = 1;
  return light;
}

Light GetAdditionalLight(uint index, InputData input, float4 mask, AmbientOcclusionFactor occlusion) {
  return GetAdditionalLight(index, 0);
}

Light GetAdditionalPerObjectLight(uint index, float3 position) { return GetAdditionalLight(index, position); }
float3 VertexLighting(float3 position, float3 normal) { return 0; }

float3 SampleSH(float3 normal) { return __ambient(float4(normal, 1)); }
float3 SampleSHVertex(float3 normal) { return SampleSH(normal); }
float3 EvaluateAmbientProbe(float3 normal) { return SampleSH(normal); }
float3 SampleLightmap(float2 uv, float3 normal) { return 0; }
float3 SampleSHPixel(float3 fromVertex, float3 normal) { return SampleSH(normal); }
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, float4 mask = 0) {}

float3 GlossyEnvironmentReflection(float3 direction, float perceptual, float occlusion) {
#ifdef _ENVIRONMENTREFLECTIONS_OFF
  return _GlossyEnvironmentColor.rgb * occlusion;
#else
  return unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, direction, PerceptualRoughnessToMipmapLevel(perceptual)).rgb * occlusion;
#endif
}

float3 GlossyEnvironmentReflection(
  float3 direction, float3 position, float perceptual, float occlusion, float2 uv = 0
) {
  return GlossyEnvironmentReflection(direction, perceptual, occlusion);
}

