// The core library of the scriptable pipelines: Common, Macros, Color, Packing and CommonMaterial.
#include "variables"
#include "transforms"

#define UNITY_COMMON_INCLUDED
#define SHADER_LIBRARY_VERSION_MAJOR 14
#define SHADER_LIBRARY_VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (14 > major || (14 == major && minor == 0))
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define VERTEXID_SEMANTIC SV_VertexID
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))

#define TEXTURE2D(map) Texture2D map
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_SHADOW TEXTURE2D
#define TEXTURE2D_ARRAY(map) Texture2DArray map
#define TEXTURE3D(map) Texture3D map
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURECUBE(map) TextureCube map
#define SAMPLER(state) SamplerState state
#define SAMPLER_CMP SAMPLER
#define TEXTURE2D_PARAM(map, state) Texture2D map, SamplerState state
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_ARGS(map, state) map, state
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, level) map.SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) map.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(map, state, uv, dx, dy) map.SampleGrad(state, uv, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(map, state, uv, layer) map.Sample(state, float3((uv).xy, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(map, state, uv, layer, level) map.SampleLevel(state, float3((uv).xy, layer), level)
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURE3D SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_DEPTH_TEXTURE(map, state, uv) map.Sample(state, uv).r
#define SAMPLE_TEXTURE2D_SHADOW(map, state, coord) __shadow()
#define LOAD_TEXTURE2D(map, pixel) map[pixel]
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_LOD(map, pixel, level) map.Load(int3(pixel, level))
SamplerState sampler_PointClamp, sampler_LinearClamp, sampler_TrilinearClamp, sampler_PointRepeat, sampler_LinearRepeat, sampler_TrilinearRepeat;

static const float PI = 3.14159265359;
static const float TWO_PI = 2 * PI;
static const float FOUR_PI = 4 * PI;
static const float HALF_PI = PI / 2;
static const float INV_PI = 1 / PI;
static const float INV_TWO_PI = 0.5 / PI;
static const float INV_FOUR_PI = 0.25 / PI;
static const float INV_HALF_PI = 2 / PI;
static const float FLT_EPS = 5.960464478e-8;
static const float FLT_MIN = 1.175494351e-38;
static const float FLT_MAX = 3.402823466e38;
static const float HALF_MIN = 6.103515625e-5;
static const float HALF_MIN_SQRT = 0.0078125;
static const float HALF_MAX = 65504;
static const float REAL_MIN = FLT_MIN;
static const float REAL_EPS = FLT_EPS;

genType Sq(genType x) { return x * x; }
genType Min3(genType a, genType b, genType c) { return min(a, min(b, c)); }
genType Max3(genType a, genType b, genType c) { return max(a, max(b, c)); }
genType PositivePow(genType base, genType power) { return pow(abs(base), power); }
genType DegToRad(genType angle) { return radians(angle); }
genType RadToDeg(genType angle) { return degrees(angle); }
genType Smoothstep01(genType x) { return smoothstep(0, 1, x); }

genType Remap(genType low, genType high, genType newLow, genType newHigh, genType x) {
  return lerp(newLow, newHigh, (x - low) / (high - low));
}

float RangeRemap(float low, float high, float x) { return saturate((x - low) / (high - low)); }
float3 SafeNormalize(float3 direction) { return __safeNormalize(direction); }

// Jimenez's noise for dithering, moved along for each frame.
float InterleavedGradientNoise(float2 pixel, int frame) {
  return frac(52.9829189 * frac(dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float4 SRGBToLinear(float4 color) { return float4(__fromSrgb(color.rgb), color.a); }
genType SRGBToLinear(genType color) { return __fromSrgb(color); }
float4 LinearToSRGB(float4 color) { return float4(__toSrgb(color.rgb), color.a); }
genType LinearToSRGB(genType color) { return __toSrgb(color); }
#define FastSRGBToLinear SRGBToLinear
#define FastLinearToSRGB LinearToSRGB

float3 HsvToRgb(float3 hsv) {
  return hsv.z * lerp(1, saturate(abs(frac(hsv.x + float3(3, 2, 1) / 3) * 6 - 3) - 1), hsv.y);
}

float3 RgbToHsv(float3 color) {
  float value = Max3(color.r, color.g, color.b), chroma = value - Min3(color.r, color.g, color.b);
  float3 sixths = (color.gbr - color.brg) / max(chroma, 1e-10) + float3(0, 2, 4);
  return float3(frac((value == color.r ? sixths.r : value == color.g ? sixths.g : sixths.b) / 6), chroma / max(value, 1e-10), value);
}

float3 DecodeHDREnvironment(float4 texel, float4 encoding) { return texel.rgb; }

float3 UnpackNormalScale(float4 texel, float scale) { return __unpackNormal(texel, scale); }
float3 UnpackNormalAG(float4 texel, float scale = 1) { return __unpackNormal(texel, scale); }
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (texel.rgb * 2 - 1) * float3(scale, scale, 1); }
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }

// Reoriented normal mapping: the detail is turned as the base is.
float3 BlendNormalRNM(float3 base, float3 detail) {
  base.z += 1;
  detail.xy *= -1;
  return base * dot(base, detail) / base.z - detail;
}

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float PerceptualRoughnessToMipmapLevel(float perceptual) { return 6 * perceptual * (1.7 - 0.7 * perceptual); }
float3 F_Schlick(float3 facing, float cosine) { return lerp(facing, 1, pow(1 - cosine, 5)); }
float D_GGX(float nh, float roughness) { return Sq(roughness / (Sq(nh) * (Sq(roughness) - 1) + 1)) / PI; }

float V_SmithJointGGX(float nl, float nv, float roughness) {
  return 0.5 / max(dot(float2(nl, nv), sqrt(lerp(Sq(float2(nv, nl)), 1, Sq(roughness)))), FLT_MIN);
}

float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + normal * shift); }

float2 ParallaxMapping(Texture2D map, SamplerState state, float3 view, float scale, float2 uv) {
  return ParallaxOffset(map.Sample(state, uv).g, scale, view);
}

float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 view) {
  return mul(CreateTangentToWorld(normal, tangent.xyz, tangent.w), view) / length(normal);
}

