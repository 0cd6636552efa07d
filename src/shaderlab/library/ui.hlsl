// UnityUI.cginc.
#include "cg"

// What a canvas sets when no mask applies.
static float4 _ClipRect = float4(-1, -1, 1, 1) * 32767;

float UnityGet2DClipping(float2 position, float4 rectangle) {
  return all(position >= rectangle.xy && position <= rectangle.zw);
}

float3 UIGammaToLinear(float3 color) { return __fromSrgb(color); }
