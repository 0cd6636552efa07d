// UnitySprites.cginc.
#include "cg"

sampler2D _MainTex, _AlphaTex;
float4 _Color;
float _EnableExternalAlpha;

// A sprite renderer would set these.
static float4 _RendererColor = 1;
static float2 _Flip = 1;

struct appdata_t { float4 vertex : POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };

float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position.xy * flip, position.z, 1); }
float4 SampleSpriteTexture(float2 uv) { return tex2D(_MainTex, uv); }

v2f SpriteVert(appdata_t input) {
  v2f output = { UnityObjectToClipPos(input.vertex), input.color * _Color, input.texcoord };
#ifdef PIXELSNAP_ON
  output.vertex = UnityPixelSnap(output.vertex);
#endif
  return output;
}

float4 SpriteFrag(v2f input) : SV_Target {
  float4 color = SampleSpriteTexture(input.texcoord) * input.color;
  return float4(color.rgb * color.a, color.a);
}
