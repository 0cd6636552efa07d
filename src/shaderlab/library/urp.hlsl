// URP's Core.hlsl, with its camera textures and SurfaceInput.hlsl.
#include "srp"

#define UNIVERSAL_PIPELINE_CORE_INCLUDED
static float4 _MainLightPosition = _WorldSpaceLightPos0;
static float4 _MainLightColor = _LightColor0;
static float4 _ScaledScreenParams = _ScreenParams;
static float4 _ScreenSize = float4(_ScreenParams.xy, 1 / _ScreenParams.xy);
static float4 _TimeParameters = float4(_Time.y, _SinTime.w, _CosTime.w, 0);
static float4 _GlossyEnvironmentColor = unity_AmbientSky;
static const float4 unity_LightData = float4(0, 0, 1, 0);
static const float4 _AdditionalLightsCount = 0;

struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

VertexPositionInputs GetVertexPositionInputs(float3 position) {
  float3 world = TransformObjectToWorld(position);
  float4 clip = TransformWorldToHClip(world);
  VertexPositionInputs inputs = { world, TransformWorldToView(world), clip, ComputeScreenPos(clip) };
  return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal) {
  VertexNormalInputs inputs = { float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(normal) };
  return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
  return (VertexNormalInputs)CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
}

float4 GetScaledScreenParams() { return _ScreenParams; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }

float3 GetWorldSpaceViewDir(float3 position) {
  return unity_OrthoParams.w ? unity_MatrixV[2].xyz : _WorldSpaceCameraPos - position;
}

float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(GetWorldSpaceViewDir(position)); }
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return normalize(normal); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }
float LinearDepthToEyeDepth(float depth) { return lerp(_ProjectionParams.z, _ProjectionParams.y, depth); }
uint GetMeshRenderingLayer() { return 1; }
bool IsMatchingLightLayer(uint light, uint mesh) { return light & mesh; }

// A scene has no fog.
float ComputeFogFactor(float depth) { return 0; }
float ComputeFogFactorZ0ToFar(float depth) { return 0; }
float ComputeFogIntensity(float factor) { return 0; }
float InitializeInputDataFog(float4 position, float factor) { return 0; }
float3 MixFog(float3 color, float factor) { return color; }
float3 MixFogColor(float3 color, float3 fog, float factor) { return color; }

Texture2D _CameraDepthTexture, _CameraOpaqueTexture, _CameraNormalsTexture;
SamplerState sampler_CameraDepthTexture, sampler_CameraOpaqueTexture, sampler_CameraNormalsTexture;
float4 _CameraDepthTexture_TexelSize, _CameraOpaqueTexture_TexelSize, _CameraNormalsTexture_TexelSize;
float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.Sample(sampler_CameraDepthTexture, uv); }
float3 SampleSceneColor(float2 uv) { return _CameraOpaqueTexture.Sample(sampler_CameraOpaqueTexture, uv); }
float3 SampleSceneNormals(float2 uv) { return _CameraNormalsTexture.Sample(sampler_CameraNormalsTexture, uv); }
float LoadSceneDepth(uint2 pixel) { return SampleSceneDepth((pixel + 0.5) / _ScreenParams.xy); }
float3 LoadSceneColor(uint2 pixel) { return SampleSceneColor((pixel + 0.5) / _ScreenParams.xy); }

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH SampleSceneDepth
#define SHADERGRAPH_SAMPLE_SCENE_COLOR SampleSceneColor
#define SHADERGRAPH_OBJECT_POSITION unity_ObjectToWorld._m03_m13_m23

struct InputData {
  float3 positionWS;
  float4 positionCS;
  float3 normalWS, viewDirectionWS;
  float4 shadowCoord;
  float fogCoord;
  float3 vertexLighting, bakedGI;
  float2 normalizedScreenSpaceUV;
  float4 shadowMask;
  float3x3 tangentToWorld;
};

struct SurfaceData {
  float3 albedo, specular;
  float metallic, smoothness;
  float3 normalTS, emission;
  float occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize;

float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#ifdef _ALPHATEST_ON
  clip(alpha - cutoff + offset);
#endif
  return alpha;
}

float Alpha(float alpha, float4 color, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
  alpha = 1;
#endif
  return AlphaDiscard(alpha * color.a, cutoff);
}

float3 AlphaModulate(float3 albedo, float alpha) {
#ifdef _ALPHAMODULATE_ON
  albedo = lerp(1, albedo, alpha);
#endif
  return albedo;
}

float3 AlphaPremultiply(float3 albedo, float alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
  albedo *= alpha;
#endif
  return albedo;
}

bool IsSurfaceTypeTransparent(float surface) { return surface == 1; }
float OutputAlpha(float alpha, bool transparent = false) { return transparent ? alpha : 1; }
float4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }

float3 SampleNormal(float2 uv, Texture2D map, SamplerState state, float scale = 1) {
#ifdef _NORMALMAP
  return __unpackNormal(map.Sample(state, uv), scale);
#else
  return float3(0, 0, 1);
#endif
}

float3 SampleEmission(float2 uv, float3 color, Texture2D map, SamplerState state) {
#ifdef _EMISSION
  return map.Sample(state, uv).rgb * color;
#else
  return 0;
#endif
}
