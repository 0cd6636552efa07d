// What the built-in pipeline and the scriptable ones share. The host sets the uniforms, and the statics follow from them.
// A variable is used in place of a macro where it can be, since an author's own name can then hide it.

#define UNITY_REVERSED_Z 1
#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_UNROLLX(count)
#define UNITY_LOOP
#define CBUFFER_START(name)
#define CBUFFER_END
#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max((1.0 - (depth) / _ProjectionParams.y) * _ProjectionParams.z, 0)

// There is one eye, and all instances share a material's values.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
// Before 2017.3 this had no buffer's name in front of the property's.
#define UNITY_ACCESS_INSTANCED_PROP(...) __SECOND(__VA_ARGS__, __VA_ARGS__)
#define __SECOND(first, second, ...) second
#define UNITY_GET_INSTANCE_ID(input) 0
static const uint unity_StereoEyeIndex = 0;
static const uint unity_InstanceID = 0;
static const float4 unity_LODFade = float4(1, 1, 0, 0);
float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return uv; }
float4 UnityStereoTransformScreenSpaceTex(float4 uv) { return uv; }
float2 TransformStereoScreenSpaceTex(float2 uv, float w) { return uv; }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams, unity_WorldTransformParams;
float4x4 unity_ObjectToWorld, unity_WorldToObject, unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4 _WorldSpaceLightPos0, _LightColor0, _SpecColor, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
TextureCube unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0, samplerunity_Lightmap;
static const float4 unity_SpecCube0_HDR = float4(1, 1, 0, 0);
static const float4 unity_SpecCube1_HDR = float4(1, 1, 0, 0);

// No fog, lightmap or probe volume is ever set, so these are 0.
float4 unity_FogColor, unity_FogParams, unity_LightmapST, unity_DynamicLightmapST, unity_ProbesOcclusion, unity_ProbeVolumeParams;
float4 unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
Texture2D unity_Lightmap;

static float4x4 UNITY_MATRIX_M = unity_ObjectToWorld;
static float4x4 UNITY_MATRIX_I_M = unity_WorldToObject;
static float4x4 UNITY_MATRIX_V = unity_MatrixV;
static float4x4 UNITY_MATRIX_I_V = unity_MatrixInvV;
static float4x4 UNITY_MATRIX_P = glstate_matrix_projection;
static float4x4 UNITY_MATRIX_I_P = __inverse(glstate_matrix_projection);
static float4x4 UNITY_MATRIX_VP = unity_MatrixVP;
static float4x4 UNITY_MATRIX_I_VP = mul(unity_MatrixInvV, UNITY_MATRIX_I_P);
static float4x4 UNITY_MATRIX_MV = mul(unity_MatrixV, unity_ObjectToWorld);
static float4x4 UNITY_MATRIX_MVP = mul(unity_MatrixVP, unity_ObjectToWorld);
static float4x4 UNITY_MATRIX_T_MV = transpose(UNITY_MATRIX_MV);
static float4x4 UNITY_MATRIX_IT_MV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));
static float4x4 unity_MatrixMVP = UNITY_MATRIX_MVP;
static float4x4 unity_MatrixMV = UNITY_MATRIX_MV;
static float4x4 unity_MatrixInvP = UNITY_MATRIX_I_P;
static float4x4 unity_MatrixInvVP = UNITY_MATRIX_I_VP;
static float4 UNITY_LIGHTMODEL_AMBIENT = unity_AmbientSky;
static float4 glstate_lightmodel_ambient = unity_AmbientSky / 2;

float Linear01Depth(float depth, float4 planes = _ZBufferParams) { return 1 / (planes.x * depth + planes.y); }
float LinearEyeDepth(float depth, float4 planes = _ZBufferParams) { return 1 / (planes.z * depth + planes.w); }
float LinearEyeDepth(float3 position, float4x4 view) { return abs(mul(view, float4(position, 1)).z); }

float4 ComputeScreenPos(float4 clip) {
  return float4((clip.xy * float2(1, _ProjectionParams.x) + clip.w) / 2, clip.zw);
}

// The ambient light from spherical harmonics, in linear space: the first two bands, and the third.
float3 SHEvalLinearL0L1(float4 normal) { return mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), normal); }

float3 SHEvalLinearL2(float4 normal) {
  float4 products = normal.xyzz * normal.yzzx;
  return mul(float3x4(unity_SHBr, unity_SHBg, unity_SHBb), products) + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}

// Ambient light in the program's colour space.
float3 __ambient(float4 normal) {
  float3 light = max(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal), 0);
#ifdef UNITY_COLORSPACE_GAMMA
  light = max(__toSrgbCurve(light), 0);
#endif
  return light;
}

// The curved part of the sRGB transfer function, without its straight toe.
genType __toSrgbCurve(genType value) { return 1.055 * pow(value, 1 / 2.4) - 0.055; }
genType __toSrgb(genType value) { return value <= 0.0031308 ? value * 12.92 : __toSrgbCurve(value); }
genType __fromSrgb(genType value) { return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4); }

// Normal maps are plain RGB here, so x and y are always red and green.
float3 __unpackNormal(float4 texel, float scale) {
  float2 slope = (texel.rg * 2 - 1) * scale;
  return float3(slope, sqrt(1 - saturate(dot(slope, slope))));
}

float3 UnpackNormal(float4 texel) { return __unpackNormal(texel, 1); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1) { return __unpackNormal(texel, scale); }

float3 __safeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 1e-30)); }
float LerpWhiteTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 value, float amount) { return lerp(1, value, amount); }
genType Pow4(genType x) { return pow(x, 4); }
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }

// The shift in texture coordinates that makes a height map look raised.
float2 ParallaxOffset(float height, float scale, float3 view) {
  view = normalize(view);
  return (height - 0.5) * scale * view.xy / (view.z + 0.42);
}

float2 ParallaxOffset1Step(float height, float scale, float3 view) { return ParallaxOffset(height, scale, view); }
