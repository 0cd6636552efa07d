// What every stage of every program can use.
precision highp float;
precision highp int;
precision highp sampler2D;

// The view being drawn. src/render/view-block.ts fills it.
layout(std140) uniform View {
  // It takes positions measured from `u_origin`.
  mat4 u_viewProjection;
  vec3 eye;
  float u_perspective;
  vec3 forward;
  float time;
  vec3 lightDirection;
  float pixelRatio;
  // In sRGB for hooks, and in linear light.
  vec3 lightColor;
  float u_near;
  vec3 u_light;
  float u_far;
  vec3 u_ambient;
  float u_softAmbient;
  // The point of the world that the GPU measures from.
  vec3 u_origin;
  float u_dataRowBits;
  vec3 u_eyeFromOrigin;
  // Where the scene's picture lies in the canvas.
  vec2 u_corner;
  vec2 resolution;
  // The sine and cosine of how far the studio or the environment is turned about y.
  vec2 u_turn;
  // 0 where `pbr` has no key light.
  float u_keyLight;
  float u_exposure;
};

// The depth bias for each rank (see src/render/records.ts): four steps of a 24-bit depth buffer.
#define RANK_BIAS 5e-7

// The scene's data texture.
uniform sampler2D u_data;
// For a mesh: the address of the draw's table, the length of a row of it, and the first slot. For a screen pass: a record.
uniform vec4 u_draw;

// What hooks read and change. Positions and directions are in world space, colours in sRGB.
struct Surface {
  vec3 position;
  vec3 fromOrigin;
  vec3 local;
  vec3 bounds;
  vec3 normal;
  vec3 view;
  float depth;
  vec2 uv;
  vec3 base;
  vec3 color;
  float alpha;
  float metalness;
  float roughness;
  // In linear light between hooks.
  vec3 emissive;
  bool front;
};

// How lit the running effect is by the pointer, from 0 to 1.
float hover;
// Stands for `discard`, until the end of the fragment stage. See src/render/defer-discard.ts.
bool p_isDiscarded = false;

vec4 dataTexel(int address) {
  int bits = int(u_dataRowBits);
  return texelFetch(u_data, ivec2(address & (1 << bits) - 1, address >> bits), 0);
}

// An item's record has two texels of addresses, and then a slot for each of its effects.
vec4 slotOf(int record, int slot) {
  return dataTexel(record + 2 + slot);
}

float sat(float x) { return clamp(x, 0.0, 1.0); }
vec2 sat(vec2 x) { return clamp(x, 0.0, 1.0); }
vec3 sat(vec3 x) { return clamp(x, 0.0, 1.0); }
vec4 sat(vec4 x) { return clamp(x, 0.0, 1.0); }

vec3 toLinear(vec3 c) {
  return mix(pow(max(c + 0.055, 0.0) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 toSrgb(vec3 c) {
  return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)));
}

// A vector with no length stays as it is.
vec3 unit(vec3 v) {
  float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
  return largest > 0.0 ? normalize(v / largest) : vec3(0);
}

// The same in half the steps, for a vector whose length is known not to be extreme.
vec3 quickUnit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

// How much of the world a device pixel spans, at this depth.
float pixelSize(float depth) {
  float rise = length(vec3(u_viewProjection[0].y, u_viewProjection[1].y, u_viewProjection[2].y));
  return 2.0 / (resolution.y * rise) * (u_perspective > 0.0 ? depth : 1.0);
}

Surface surfaceAt(vec3 fromOrigin, vec3 normal, vec2 uv) {
  vec3 toEye = u_eyeFromOrigin - fromOrigin;
  vec3 view = u_perspective > 0.0 ? quickUnit(toEye) : -forward;
  vec3 white = vec3(1);
  return Surface(fromOrigin + u_origin, fromOrigin, vec3(0), vec3(0), normal, view, -dot(toEye, forward), uv, white, white, 1.0, 0.0, 0.5, vec3(0), true);
}

// Measured from `u_origin`.
VARYING vec3 v_position;
// Where a face covers only part of a pixel, the pixel's middle may lie far off it, on the wrong side of a cut.
#ifdef OPENS
centroid VARYING vec3 v_onFace;
#else
#define v_onFace v_position
#endif
VARYING vec3 v_normal;
VARYING vec4 v_tangent;
VARYING vec4 v_uv;
// The vertex's colour times the material's.
VARYING vec4 v_color;
// The element's colour, and its opacity times the part's.
flat VARYING vec4 v_tint;
flat VARYING vec4 v_tiling;
// Metalness and roughness: the material's factors, and the element's own, which are negative if it has none.
flat VARYING vec4 v_finish;
// The emissive factor, and the address of the item's record.
flat VARYING vec4 v_emissive;
