// Lighting.cginc, AutoLight.cginc, UnityPBSLighting.cginc and the files behind them, for one directional light.
#include "cg"
#include "brdf"

// The scene knows each pixel's shadow, so no coordinates are passed on.
sampler2D _ShadowMapTexture, _LightTexture0, _LightTextureB0;
float4x4 unity_WorldToLight, _LightMatrix0, unity_WorldToShadow[4];

float __mainShadow() {
#ifdef SHADOWS_SCREEN
  return __shadow();
#else
  return 1;
#endif
}

float unitySampleShadow(float4 coord) { return __shadow(); }
#define USING_DIRECTIONAL_LIGHT
#define unityShadowCoord4 float4
#define SHADOW_COORDS(index) float4 _ShadowCoord : SHADOWCOORD;
#define UNITY_SHADOW_COORDS SHADOW_COORDS
#define LIGHTING_COORDS(light, shadow) SHADOW_COORDS(shadow)
#define UNITY_LIGHTING_COORDS LIGHTING_COORDS
#define TRANSFER_SHADOW(output)
#define TRANSFER_VERTEX_TO_FRAGMENT(output)
#define UNITY_TRANSFER_SHADOW(output, uv)
#define UNITY_TRANSFER_LIGHTING(output, uv)
#define SHADOW_ATTENUATION(input) __mainShadow()
#define LIGHT_ATTENUATION(input) __mainShadow()
#define UNITY_SHADOW_ATTENUATION(input, position) __mainShadow()
#define UNITY_LIGHT_ATTENUATION(name, input, position) float name = __mainShadow();

// For a surface shader's Input: the rows of the matrix from tangent space, if the shader writes a normal.
#define INTERNAL_DATA float3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2; bool internalSurfaceBumped;
#define WorldNormalVector(input, normal) mul(float3x3(input.internalSurfaceTtoW0, input.internalSurfaceTtoW1, input.internalSurfaceTtoW2), (float3)(normal))
#define WorldReflectionVector(input, normal) (input.internalSurfaceBumped ? reflect(input.worldRefl, WorldNormalVector(input, normal)) : input.worldRefl)

struct UnityLight { float3 color, dir; float ndotl; };
struct UnityIndirect { float3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };

struct UnityGIInput {
  UnityLight light;
  float3 worldPos, worldViewDir;
  float atten;
  float3 ambient;
  float4 lightmapUV, boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};

struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };
struct SurfaceOutput { float3 Albedo, Normal, Emission; float Specular, Gloss, Alpha; };
struct SurfaceOutputStandard { float3 Albedo, Normal, Emission; float Metallic, Smoothness, Occlusion, Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo, Specular, Normal, Emission; float Smoothness, Occlusion, Alpha; };

#define UNITY_SPECCUBE_LOD_STEPS 6
#define UNITY_SHOULD_SAMPLE_SH 1
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#define UNITY_GI(gi, s, input) gi = UnityGlobalIllumination(input, s.Occlusion, s.Smoothness, s.Normal);
#define UNITY_GLOSSY_ENV_FROM_SURFACE(name, s, input) Unity_GlossyEnvironmentData name = UnityGlossyEnvironmentSetup(s.Smoothness, input.worldViewDir, s.Normal, 0)
float3 Unity_GlossyEnvironment(
  TextureCube probe, SamplerState state, float4 encoding, Unity_GlossyEnvironmentData data
) {
  return probe.SampleLevel(state, data.reflUVW, 6 * data.roughness * (1.7 - 0.7 * data.roughness));
}

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 specular) {
  Unity_GlossyEnvironmentData data = { 1 - smoothness, reflect(-view, normal) };
  return data;
}

float3 UnityGI_IndirectSpecular(UnityGIInput input, float occlusion, Unity_GlossyEnvironmentData data) {
  return Unity_GlossyEnvironment(unity_SpecCube0, samplerunity_SpecCube0, 0, data) * occlusion;
}

void ResetUnityGI(out UnityGI gi) { gi.light.dir.y = 1; }

UnityGI UnityGI_Base(UnityGIInput input, float occlusion, float3 normal) {
  UnityGI gi;
  gi.light = input.light;
  gi.light.color *= input.atten;
#ifndef __NO_AMBIENT
  gi.indirect.diffuse = ShadeSHPerPixel(normal, input.ambient, input.worldPos) * occlusion;
#endif
  return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput input, float occlusion, float3 normal) {
  return UnityGI_Base(input, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput input, float occlusion, float3 normal, Unity_GlossyEnvironmentData data) {
  UnityGI gi = UnityGI_Base(input, occlusion, normal);
  gi.indirect.specular = UnityGI_IndirectSpecular(input, occlusion, data);
  return gi;
}

UnityGI UnityGlobalIllumination(
  UnityGIInput input, float occlusion, float smoothness, float3 normal, bool reflections = true
) {
  return UnityGlobalIllumination(input, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, input.worldViewDir, normal, 0));
}

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
  return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0), s.Alpha);
}

float4 UnityBlinnPhongLight(SurfaceOutput s, float3 view, UnityLight light) {
  float highlight = pow(dot(s.Normal, normalize(light.dir + view)), max(s.Specular * 128, 1e-6)) * s.Gloss;
  return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * highlight, 0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
  return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) {
  return UnityBlinnPhongLight(s, view, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput input, inout UnityGI gi) {
  gi = UnityGI_Base(input, 1, s.Normal);
}

void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput input, inout UnityGI gi) {
  gi = UnityGI_Base(input, 1, s.Normal);
}

float4 __standard(
  float3 diffuse, float3 specular, float unreflected, float smoothness, float3 normal, float alpha, float3 view,
  UnityGI gi
) {
  diffuse = PreMultiplyAlpha(diffuse, alpha, unreflected, alpha);
  return float4(BRDF1_Unity_PBS(diffuse, specular, unreflected, smoothness, normalize(normal), view, gi.light, gi.indirect).rgb, alpha);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
  float3 specular;
  float unreflected;
  float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
  return __standard(diffuse, specular, unreflected, s.Smoothness, s.Normal, s.Alpha, view, gi);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
  float unreflected;
  float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
  return __standard(diffuse, s.Specular, unreflected, s.Smoothness, s.Normal, s.Alpha, view, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput input, inout UnityGI gi) {
  gi = UnityGlobalIllumination(input, s.Occlusion, s.Smoothness, s.Normal);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput input, inout UnityGI gi) {
  gi = UnityGlobalIllumination(input, s.Occlusion, s.Smoothness, s.Normal);
}

// What the scene's light gives a point, before any lighting model.
UnityGIInput __lightAt(float3 position, float shadow) {
  UnityGIInput input;
  input.light.color = _LightColor0.rgb;
  input.light.dir = _WorldSpaceLightPos0.xyz;
  input.worldPos = position;
  input.worldViewDir = normalize(UnityWorldSpaceViewDir(position));
  input.atten = shadow;
  return input;
}
