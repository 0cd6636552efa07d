// What every stage of every program can use.
precision highp float;
precision highp int;
precision highp sampler2D;

// The view being drawn. src/render/view-block.ts fills it.
layout(std140) uniform View {
  // It takes positions measured from `u_anchor`.
  mat4 u_viewProjection;
  vec3 eye;
  float u_perspective;
  vec3 forward;
  float time;
  vec3 u_lightDirection;
  float pixelRatio;
  vec3 u_lightColor;
  float u_near;
  vec3 u_ambient;
  float u_far;
  vec2 u_origin;
  vec2 resolution;
  vec2 u_azimuth;
  float u_softAmbient;
  vec3 u_anchor;
};

uniform sampler2D u_store;

// 0: first record, copies per record, address of the copies, vertex count
// 1: lowest alpha, alpha to stay below, morph targets, whether it is skinned
// 2: whether alpha counts, whether only the nearest surface is drawn, whether it has a face, record size
// 3: centre and scale for projecting UVs
uniform vec4 u_draw[4];

// What hooks read and change. Positions and directions are in world space, colours in sRGB.
struct Surface {
  vec3 position;
  vec3 normal;
  vec3 view;
  float depth;
  vec2 uv;
  vec3 base;
  vec3 color;
  float alpha;
  bool front;
};

// How lit the running effect is by the pointer, from 0 to 1.
float hover;
// An effect that takes no hover may have a number of its own for each part instead.
#define partValue hover

vec4 stored(int address) {
  return texelFetch(u_store, ivec2(address & 511, address >> 9), 0);
}

vec3 toLinear(vec3 c) {
  return mix(pow(max(c + 0.055, 0.0) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 toSrgb(vec3 c) {
  return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)));
}

// A vector with no length stays as it is.
vec3 unit(vec3 v) {
  float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
  return largest > 0.0 ? normalize(v / largest) : v;
}

Surface surfaceAt(vec3 position, vec3 normal, vec2 uv) {
  vec3 view = u_perspective > 0.0 ? unit(eye - position) : -forward;
  return Surface(position, normal, view, dot(position - eye, forward), uv, vec3(1), vec3(1), 1.0, true);
}

// Measured from `u_anchor`.
VARYING vec3 v_position;
// Where a face covers only part of a pixel, the pixel's middle may lie far off it, on the wrong side of a cut.
#ifdef OPENS
centroid VARYING vec3 v_onFace;
// In a pass with no use for depth, a vertex hook may set y to have the face clipped where x is below 0.
vec2 clip = vec2(0);
#else
#define v_onFace v_position
#endif
VARYING vec3 v_normal;
VARYING vec4 v_tangent;
VARYING vec4 v_uv;
VARYING vec4 v_color;
flat VARYING vec4 v_tint;
flat VARYING vec4 v_tiling;
// Metalness and roughness (negative for the material's own), and the address of this mesh's record.
flat VARYING vec3 v_finish;
