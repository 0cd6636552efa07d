// Blit.hlsl, for URP's full-screen passes.
#include "urp"

Texture2D _BlitTexture;
SamplerState sampler_BlitTexture;
float4 _BlitTexture_TexelSize;
static const float4 _BlitScaleBias = float4(1, 1, 0, 0);
static const float _BlitMipLevel = 0;
static float2 _BlitTextureSize = _BlitTexture_TexelSize.zw;

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0, uv : TEXCOORD1; };

Varyings Vert(Attributes input) {
  float2 uv = GetFullScreenTriangleTexCoord(input.vertexID);
  Varyings output = { GetFullScreenTriangleVertexPosition(input.vertexID), uv, uv };
  return output;
}

Varyings FullscreenVert(Attributes input) { return Vert(input); }
float4 FragBlit(Varyings input, SamplerState state) { return _BlitTexture.SampleLevel(state, input.texcoord, 0); }
float4 FragNearest(Varyings input) : SV_Target { return FragBlit(input, sampler_PointClamp); }
float4 FragBilinear(Varyings input) : SV_Target { return FragBlit(input, sampler_LinearClamp); }
