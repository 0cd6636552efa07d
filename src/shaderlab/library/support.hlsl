// HLSLSupport.cginc and UnityShaderVariables.cginc, with the names that older versions of Unity had.
#include "variables"

#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(coord) coord
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define UNITY_ATTEN_CHANNEL r
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_INSTANCE_ID
#define UNITY_APPLY_DITHER_CROSSFADE(position)
#define SAMPLE_DEPTH_TEXTURE(map, uv) tex2D(map, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(map, uv) tex2Dproj(map, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(map, uv) tex2Dlod(map, uv).r
#define SAMPLE_RAW_DEPTH_TEXTURE(map, uv) tex2D(map, uv)
#define UNITY_DECLARE_SHADOWMAP(map) sampler2D map
#define UNITY_SAMPLE_SHADOW(map, coord) __shadow()
#define UNITY_DECLARE_DEPTH_TEXTURE(map) sampler2D map
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(map) sampler2D map;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(map, uv) tex2D(map, uv)
#define UNITY_DECLARE_TEX2D(map) Texture2D map; SamplerState sampler##map
#define UNITY_DECLARE_TEX3D(map) Texture3D map; SamplerState sampler##map
#define UNITY_DECLARE_TEXCUBE(map) TextureCube map; SamplerState sampler##map
#define UNITY_DECLARE_TEX2DARRAY(map) Texture2DArray map; SamplerState sampler##map
#define UNITY_DECLARE_TEX2D_NOSAMPLER(map) Texture2D map
#define UNITY_SAMPLE_TEX2D(map, uv) map.Sample(sampler##map, uv)
#define UNITY_SAMPLE_TEX2D_LOD(map, uv, level) map.SampleLevel(sampler##map, uv, level)
#define UNITY_SAMPLE_TEX2D_SAMPLER(map, other, uv) map.Sample(sampler##other, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(map, other, uv, level) map.SampleLevel(sampler##other, uv, level)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_ARGS_TEXCUBE(map) TextureCube map, SamplerState sampler##map
#define UNITY_PASS_TEXCUBE(map) map, sampler##map
#define UNITY_PASS_TEXCUBE_SAMPLER(map, other) map, sampler##other

static float4x4 _Object2World = unity_ObjectToWorld;
static float4x4 _World2Object = unity_WorldToObject;
static float4x4 _CameraToWorld = unity_CameraToWorld;
static float4x4 _WorldToCamera = unity_WorldToCamera;
static const float4 unity_Scale = 1;
static const float4x4 UNITY_MATRIX_TEXTURE0 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// A vertex-lit pass has the main light first among its eight, in view space. A forward pass has its point lights
// there, and there are none.
static float4 unity_LightColor[8] = {
#if defined(UNITY_PASS_VERTEX) || defined(UNITY_PASS_VERTEXLM)
  _LightColor0,
#else
  (float4)0,
#endif
  (float4[7])0
};

static float4 unity_LightPosition[8] = { mul(unity_MatrixV, _WorldSpaceLightPos0), (float4[7])float(1) };
static float4 unity_LightAtten[8] = { -1, 1, 0, 0, (float4[7])0 };
float4 unity_SpotDirection[8], unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float4 _LightShadowData, _LightPositionRange, unity_LightShadowBias, unity_ShadowColor, unity_FogStart, unity_FogEnd, unity_FogDensity;
static float4 unity_IndirectSpecColor = unity_AmbientSky;

float4 UnityObjectToClipPos(float3 position) {
  return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1)));
}
