// StdLib.hlsl of the Post Processing Stack, version 2.
#include "srp"

#define TEXTURE2D_SAMPLER2D(map, state) Texture2D map; SamplerState state
// These two are the other way round from the scriptable pipelines'.
#define TEXTURE2D_ARGS(map, state) Texture2D map, SamplerState state
#define TEXTURE2D_PARAM(map, state) map, state
static const float EPSILON = 1e-4;

struct AttributesDefault { float3 vertex : POSITION; uint id : SV_VertexID; };
struct VaryingsDefault { float4 vertex : SV_POSITION; float2 texcoord : TEXCOORD0, texcoordStereo : TEXCOORD1; };

float2 TransformTriangleVertexToUV(float2 vertex) { return vertex / 2 + 0.5; }

VaryingsDefault VertDefault(AttributesDefault input) {
  float2 uv = GetFullScreenTriangleTexCoord(input.id);
  VaryingsDefault output = { GetFullScreenTriangleVertexPosition(input.id), uv, uv };
  return output;
}
