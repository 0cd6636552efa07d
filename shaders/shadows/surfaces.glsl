// Reads the surfaces that the camera sees, and the shadow maps. The view must be the camera's own.
uniform sampler2D u_albedos;
uniform sampler2D u_normals;
uniform sampler2D u_depths;
uniform vec4 u_shadeGrid;

// The ball that the shadow maps cover: its middle, measured from `u_origin`, and its radius.
uniform vec4 u_bounds;
// A map's side in texels, how far it reaches toward its light and away, how far creases reach, and the share
// of the sphere's radius within which maps are fully trusted.
uniform vec4 u_ranges;

const float TURN = 6.2831853;
const float GOLDEN_ANGLE = 2.3999632;

struct Point {
  vec3 position;
  vec3 normal;
  vec3 face;
  vec3 view;
  float depth;
};

// A step to the camera's right, or up, that changes the same clip coordinate by 1.
vec3 clipStep(int axis) {
  vec3 row = vec3(u_viewProjection[0][axis], u_viewProjection[1][axis], u_viewProjection[2][axis]);
  row -= forward * dot(row, forward);
  return row / dot(row, row);
}

vec3 positionAt(ivec2 texel, float depth) {
  vec4 clip = u_viewProjection * vec4(u_eyeFromOrigin, 1) + u_viewProjection * vec4(forward, 0) * depth;
  vec2 aside = (vec2(texel) / u_shadeGrid.xy * 2.0 - 1.0) * clip.w - clip.xy;
  return u_eyeFromOrigin + forward * depth + clipStep(0) * aside.x + clipStep(1) * aside.y;
}

vec3 fromOctahedron(vec2 code) {
  code = (code * 255.0 - 127.0) / 127.0;
  vec3 n = vec3(code, 1.0 - abs(code.x) - abs(code.y));
  n.xy -= sign(n.xy) * max(-n.z, 0.0);
  return normalize(n);
}

// A texel of `u_albedos` has five bits of roughness and three of metalness in its alpha.
float roughnessIn(vec4 material) {
  return floor(round(material.a * 255.0) / 8.0) / 31.0;
}

float metalnessIn(vec4 material) {
  return mod(round(material.a * 255.0), 8.0) / 7.0;
}

// How far traced reflections count. What is less than half metal mirrors too little for them to matter.
float tracedShare(vec4 material) {
  return smoothstep(0.6, 0.85, metalnessIn(material));
}

// Returns whether there is a surface at this fragment.
bool findPoint(out Point p) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float drawn = texelFetch(u_depths, texel, 0).r;
  vec4 normals = texelFetch(u_normals, texel, 0);
  p.depth = eyeDepth(drawn);
  p.position = positionAt(texel, p.depth);
  p.normal = fromOctahedron(normals.xy);
  p.face = fromOctahedron(normals.zw);
  p.view = u_perspective > 0.0 ? normalize(u_eyeFromOrigin - p.position) : -forward;
  return drawn < 1.0;
}

// The nine fragments of any 3 × 3 block sample differently, and the blur that follows joins what they found.
float phase() {
  ivec2 cell = ivec2(gl_FragCoord.xy) % 3;
  return float((cell.x * 4 + cell.y * 3) % 9);
}

// Points that fill a unit disc evenly.
vec2 inDisc(float index, float count, float turn) {
  float angle = index * GOLDEN_ANGLE + turn;
  return vec2(cos(angle), sin(angle)) * sqrt((index + 0.5) / count);
}

// How far the maps can be trusted at a point: not at all outside their ball.
float coverage(Point p) {
  return 1.0 - smoothstep(u_ranges.w, 1.0, distance(p.position, u_bounds.xyz) / u_bounds.w);
}

// Likewise for the whole picture. No light from outside reaches into a closed room, which must still be seen.
float openShare(sampler2D openness) {
  return smoothstep(0.04, 0.15, texelFetch(openness, ivec2(0), 0).r);
}

// How far a map's surface lies above a point's own plane. `point` has its place in texels, and its height.
float blockerHeight(sampler2D map, vec3 point, vec2 slope, vec2 offset) {
  vec2 texel = floor(clamp(point.xy + offset, 0.0, u_ranges.x - 1.0));
  float height = (1.0 - 2.0 * texelFetch(map, ivec2(texel), 0).r) * u_ranges.y;
  return height - point.z - max(dot(slope, texel + 0.5 - point.xy), 0.0) * 1.1;
}

// The share of a disc light that is hidden from a point, by percentage-closer soft shadows. `light` has the direction
// toward it and the tangent of its radius; `across` is its map's x axis.
float hiddenShare(sampler2D map, vec4 light, vec3 across, Point p, float turn, int taps) {
  float texel = 2.0 * u_bounds.w / u_ranges.x;
  mat3 axes = mat3(across, cross(light.xyz, across), light.xyz);
  vec3 point = (p.position + p.face * texel * 0.6 - u_bounds.xyz) * axes;
  point.xy = point.xy / texel + u_ranges.x / 2.0;
  vec3 face = p.face * axes;
  vec2 slope = -face.xy / max(face.z, 0.05) * texel;
  float count = float(taps) * 9.0;

  float guess = u_bounds.w * 0.5;
  float own = blockerHeight(map, point, slope, vec2(0));
  vec2 found = own > 0.0 ? vec2(own, 1) * 4.0 : vec2(0);
  for (int tap = 0; tap < taps; tap++) {
    vec2 offset = inDisc(phase() + float(tap) * 9.0, count, turn + 1.0);
    offset *= length(offset) * guess;
    float height = blockerHeight(map, point, slope, offset * light.w / texel);
    if (height * 2.0 > length(offset)) found += vec2(height, 1);
  }

  float height = found.y > 0.0 ? found.x / found.y : guess * 0.5;
  float hidden = 0.0;
  for (int tap = 0; tap < taps; tap++) {
    vec2 offset = inDisc(phase() + float(tap) * 9.0, count, turn);
    // With only a guess at the height, a blocker counts if it is high enough to reach into the light's cone.
    float least = found.y > 0.0 ? 0.0 : length(offset) * height;
    hidden += float(blockerHeight(map, point, slope, offset * (height * light.w / texel + 1.0)) > least);
  }
  return hidden / float(taps);
}

float luminance(vec3 color) {
  return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
