// UnityCG.cginc.
#include "support"

#define UNITY_CG_INCLUDED
static const float UNITY_PI = 3.14159265359;
static const float UNITY_TWO_PI = 2 * UNITY_PI;
static const float UNITY_FOUR_PI = 4 * UNITY_PI;
static const float UNITY_HALF_PI = UNITY_PI / 2;
static const float UNITY_INV_PI = 1 / UNITY_PI;
static const float UNITY_INV_TWO_PI = 0.5 / UNITY_PI;
static const float UNITY_INV_FOUR_PI = 0.25 / UNITY_PI;
static const float UNITY_INV_HALF_PI = 2 / UNITY_PI;

bool IsGammaSpace() {
#ifdef UNITY_COLORSPACE_GAMMA
  return true;
#else
  return false;
#endif
}

static float4 unity_ColorSpaceGrey = float4((float3)(IsGammaSpace() ? 0.5 : 0.214041144), 0.5);
static float4 unity_ColorSpaceDouble = float4((float3)(IsGammaSpace() ? 2 : 4.5947938), 2);
static float4 unity_ColorSpaceDielectricSpec = float4(0, 0, 0, 1) + float4(1, 1, 1, -1) * (IsGammaSpace() ? 0.220916301 : 0.04);
static float4 unity_ColorSpaceLuminance = IsGammaSpace() ? float4(0.22, 0.707, 0.071, 0) : float4(0.0396819152, 0.45802179, 0.00609653955, 1);
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float3 GammaToLinearSpace(float3 color) { return __fromSrgb(color); }
float3 LinearToGammaSpace(float3 color) { return max(__toSrgbCurve(color), 0); }
float GammaToLinearSpaceExact(float value) { return __fromSrgb(value); }
float LinearToGammaSpaceExact(float value) { return __toSrgb(value); }
float3 DecodeHDR(float4 texel, float4 encoding) { return texel.rgb; }
float3 DecodeLightmap(float4 texel) { return 2 * texel.rgb; }

struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };

struct appdata_tan {
  float4 vertex : POSITION;
  float4 tangent : TANGENT;
  float3 normal : NORMAL;
  float4 texcoord : TEXCOORD0;
};

struct appdata_full {
  float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0;
  float4 texcoord1 : TEXCOORD1; float4 texcoord2 : TEXCOORD2; float4 texcoord3 : TEXCOORD3; float4 color : COLOR;
};

struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

v2f_img vert_img(appdata_img input) {
  v2f_img output = { UnityObjectToClipPos(input.vertex), input.texcoord };
  return output;
}

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }
#define TRANSFORM_UV(index) v.texcoord.xy

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(glstate_matrix_projection, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1)); }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(__toWorld(position)); }
float3 __toWorld(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1)); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - position * _WorldSpaceLightPos0.w; }
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceLightDir(float4 position) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, position)); }
float3 WorldSpaceViewDir(float4 position) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, position)); }

float3 ObjSpaceLightDir(float4 position) {
  return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - position.xyz * _WorldSpaceLightPos0.w;
}

float3 ObjSpaceViewDir(float4 position) {
  return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - position.xyz;
}

float2 TransformViewToProjection(float2 offset) { return mul((float2x2)glstate_matrix_projection, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)glstate_matrix_projection, offset); }
#define TANGENT_SPACE_ROTATION float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)
#define SCALED_NORMAL v.normal

float4 ComputeNonStereoScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float4 ComputeGrabScreenPos(float4 clip) { return float4((clip.xy * float2(1, -1) + clip.w) / 2, clip.zw); }

float4 UnityPixelSnap(float4 clip) {
  float2 radius = _ScreenParams.xy / 2;
  return float4(round(clip.xy / clip.w * radius) / radius * clip.w, clip.zw);
}

float3 ShadeSH9(float4 normal) { return __ambient(normal); }
float3 ShadeSH3Order(float4 normal) { return SHEvalLinearL2(normal); }

float3 ShadeVertexLightsFull(float4 position, float3 normal, int count, bool spots) {
  return unity_AmbientSky.rgb + _LightColor0.rgb * max(dot(UnityObjectToWorldNormal(normal), _WorldSpaceLightPos0.xyz), 0);
}

float3 ShadeVertexLights(float4 position, float3 normal) { return ShadeVertexLightsFull(position, normal, 4, false); }

// There are no point lights.
float3 Shade4PointLights(
  float4 x, float4 y, float4 z, float3 a, float3 b, float3 c, float3 d, float4 falloff, float3 position,
  float3 normal
) {
  return 0;
}

float3 UnpackNormalWithScale(float4 texel, float scale) { return __unpackNormal(texel, scale); }
float3 UnpackNormalDXT5nm(float4 texel) { return UnpackNormal(texel); }

// A number from 0 to 1 as digits in base 255, one to a channel.
float4 EncodeFloatRGBA(float value) {
  float4 digits = frac(value * float4(1, 255, 65025, 16581375));
  return digits - digits.yzww / 255;
}

float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float2 EncodeFloatRG(float value) { return float2(EncodeFloatRGBA(value).x, frac(value * 255)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

// A view-space normal in two channels, by stereographic projection. 1.7777 leaves room for those that face away.
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / (normal.z + 1) / 1.7777 / 2 + 0.5; }

float3 DecodeViewNormalStereo(float4 texel) {
  float2 plane = (texel.xy * 2 - 1) * 1.7777;
  return float3(plane, 1) * 2 / (dot(plane, plane) + 1) - float3(0, 0, 1);
}

float4 EncodeDepthNormal(float depth, float3 normal) {
  return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth));
}

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
  depth = DecodeFloatRG(texel.zw);
  normal = DecodeViewNormalStereo(texel);
}

#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define UNITY_TRANSFER_DEPTH(result)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// A scene has no fog.
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, position)
#define UNITY_APPLY_FOG(coord, color)
#define UNITY_APPLY_FOG_COLOR(coord, color, fog)
#define UNITY_CALC_FOG_FACTOR(coord) float unityFogFactor = 1
#define UNITY_CALC_FOG_FACTOR_RAW(coord) float unityFogFactor = 1

// The scene biases its own shadow maps.
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(output, position) position = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER(output) output.pos = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET TRANSFER_SHADOW_CASTER
#define SHADOW_CASTER_FRAGMENT(input) return 0;
float4 UnityClipSpaceShadowCasterPos(float3 position, float3 normal) { return UnityObjectToClipPos(position); }
float4 UnityApplyLinearShadowBias(float4 clip) { return clip; }
