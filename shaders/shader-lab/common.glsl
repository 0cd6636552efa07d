// What the generated code of both stages uses.

// A vertex as Unity would hand it over. `values` is the address of its material's numbers.
struct LabVertex {
  vec3 position;
  vec3 normal;
  vec4 tangent;
  vec4 color;
  vec2 uv0;
  vec2 uv1;
  mat4 toWorld;
  mat4 toObject;
  float handedness;
  int values;
};

// The near and far planes that the shader is told of.
uniform vec4 u_labPlanes;
// The colour of the page behind the scene.
uniform vec4 u_labBackdrop;

#ifdef LAB_LINEAR
#define labBySpace(gamma, linear) (linear)
#define labFromLinear(c) (c)
#define labFromSrgb(c) toLinear(c)
#define labToSrgb(c) toSrgb(c)
#else
#define labBySpace(gamma, linear) (gamma)
#define labFromLinear(c) toSrgb(c)
#define labFromSrgb(c) (c)
#define labToSrgb(c) (c)
#endif

// The studio is brighter than the ambient light that shaders get, and would wash out all that it is reflected in.
#ifdef STUDIO
#define LAB_DIMMING 0.5
#else
#define LAB_DIMMING 1.0
#endif

// Direct3D's reversed depth for a distance in front of the camera.
float labDepthAt(float distance) {
  float share = (u_labPlanes.y - distance) / (u_labPlanes.y - u_labPlanes.x);
  return u_perspective > 0.0 ? share * u_labPlanes.x / distance : share;
}

float labDistanceAt(float depth) {
  vec2 planes = u_labPlanes.xy;
  return u_perspective > 0.0 ? planes.x * planes.y / mix(planes.x, planes.y, depth) : mix(planes.y, planes.x, depth);
}

// A copy of what has been drawn lies where the scene does in the canvas. Where nothing is, the page shows.
vec4 labGrabbed(sampler2D copy, vec2 uv) {
  vec2 place = u_corner + clamp(uv * resolution, vec2(0.5), resolution - 0.5);
  vec4 drawn = textureLod(copy, place / vec2(textureSize(copy, 0)), 0.0);
  return vec4(labFromSrgb(drawn.rgb + u_labBackdrop.rgb * (1.0 - drawn.a)), 1);
}

// The depths and the world normals of all that is solid.
uniform sampler2D u_labDepths;
uniform sampler2D u_labNormals;

vec4 labTexelAt(sampler2D map, vec2 uv) {
  return texelFetch(map, ivec2(clamp(uv * resolution, vec2(0), min(resolution, vec2(textureSize(map, 0))) - 1.0)), 0);
}

float labSceneDistance(vec2 uv) {
  float depth = labTexelAt(u_labDepths, uv).r;
  return depth == 1.0 ? u_labPlanes.y : u_perspective > 0.0 ? u_near * u_far / mix(u_far, u_near, depth) : mix(u_near, u_far, depth);
}

vec3 labSceneNormal(vec2 uv) {
  vec4 texel = labTexelAt(u_labNormals, uv);
  return texel.a > 0.0 ? unit(texel.xyz * 2.0 - 1.0) * vec3(1, 1, -1) : vec3(0);
}

// As DecodeDepthNormal() reads it: a stereographic view normal, and the share of the far plane in two bytes.
vec4 labDepthNormal(vec2 uv, mat3 toView) {
  vec3 normal = toView * labSceneNormal(uv);
  vec2 depth = fract(min(labSceneDistance(uv) / u_labPlanes.y, 0.99999) * vec2(1, 255));
  return vec4(normal.xy / (max(normal.z + 1.0, 1e-3) * 1.7777) * 0.5 + 0.5, depth.x - depth.y / 255.0, depth.y);
}

// A 3D texture or an array is a column of square slices, the first on top.
vec4 labSlice(sampler2D map, vec2 uv, float slice) {
  vec2 size = vec2(textureSize(map, 0));
  float count = max(floor(size.y / size.x), 1.0);
  float down = clamp(1.0 - fract(uv.y), 0.5 / size.x, 1.0 - 0.5 / size.x);
  return textureLod(map, vec2(uv.x, (clamp(slice, 0.0, count - 1.0) + down) / count), 0.0);
}

vec4 labVolume(sampler2D map, vec3 place) {
  ivec2 size = textureSize(map, 0);
  float slice = fract(place.z) * float(size.y / size.x) - 0.5;
  return mix(labSlice(map, place.xy, floor(slice)), labSlice(map, place.xy, floor(slice) + 1.0), fract(slice));
}

// A cube map from a file is an equirectangular picture, laid out as the scene's `environment` is.
vec4 labPanorama(sampler2D map, vec3 d, float lod) {
  return textureLod(map, vec2(atan(-d.z, d.x + 1e-9), 2.0 * atan(length(d.xz), d.y)) / 6.2831853 + vec2(0.5, 0), lod);
}
