// Blit.hlsl, for URP's full-screen passes.
#include "urp"

Texture2D _BlitTexture;
SamplerState sampler_BlitTexture;
float4 _BlitTexture_TexelSize;
static const float4 _BlitScaleBias = float4(1, 1, 0, 0);
static const float _BlitMipLevel = 0;
static float2 _BlitTextureSize = _BlitTexture_TexelSize.zw;

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };

Varyings Vert(Attributes input) {
  Varyings output = { GetFullScreenTriangleVertexPosition(input.vertexID), GetFullScreenTriangleTexCoord(input.vertexID) };
  return output;
}
float4 FragBlit(Varyings input, SamplerState state) { return _BlitTexture.SampleLevel(state, input.texcoord, 0); }
float4 FragNearest(Varyings input) : SV_Target { return FragBlit(input, sampler_PointClamp); }
float4 FragBilinear(Varyings input) : SV_Target { return FragBlit(input, sampler_LinearClamp); }
