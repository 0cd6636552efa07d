uniform vec4 outlineColor;
uniform float outlineWidth;
uniform float strength;

// The distance to the silhouette is found along rows and then down columns, so its cost is linear in the width.
// src/features/outline/passes.ts runs the passes, and works out the same scale and reach.
// A distance is one byte, whose largest value means that nothing is in reach.
const float NONE = 255.0;

int layerScale() {
  return pixelRatio < 1.9 && max(resolution.x, resolution.y) <= 2048.0 ? 2 : 1;
}

// In texels of the layer.
float reach() {
  return min(ceil((outlineWidth * pixelRatio + 1.0) * float(layerScale())), NONE);
}

vec4 texel(ivec2 at, ivec2 scale) {
  return texelFetch(u_layer, clamp(at, ivec2(0), ivec2(resolution) * scale - 1), 0);
}

// A translucent mesh has a silhouette like any other.
void silhouette(inout Surface s) {
  s.alpha = step(0.002, s.alpha);
}

// Red: how many texels away the nearest surface in this row is. Green and blue: its depth, from near to far.
void outlineRows(inout Surface s) {
  int scale = layerScale();
  ivec2 here = ivec2(gl_FragCoord.xy) * ivec2(scale, 1);
  s.color = vec3(1);
  s.alpha = 1.0;
  for (int away = 0; away < int(reach()); away++) {
    float depth = min(texel(here - ivec2(away, 0), ivec2(scale)).r, texel(here + ivec2(away + scale - 1, 0), ivec2(scale)).r);
    if (depth < 1.0) {
      int steps = int(clamp((eyeDepth(depth) - u_near) / (u_far - u_near), 0.0, 1.0) * 65535.0);
      s.color = vec3(away, steps >> 8, steps & 255) / 255.0;
      break;
    }
  }
}

// Its alpha is the share of the pixel that the line covers.
void outlineColumns(inout Surface s) {
  int scale = layerScale();
  ivec2 here = ivec2(pixel()) * ivec2(1, scale);
  float offCenter = float(scale - 1) / 2.0;
  float nearest = 1e3;
  vec2 steps;
  for (int away = 0; away < int(reach()) && float(away) < nearest; away++) {
    vec3 below = texel(here - ivec2(0, away), ivec2(1, scale)).rgb;
    vec3 above = texel(here + ivec2(0, away + scale - 1), ivec2(1, scale)).rgb;
    vec3 row = round((below.r < above.r ? below : above) * 255.0);
    float gap = length(vec2(row.r, away) + offCenter);
    if (row.r < NONE && gap < nearest) {
      nearest = gap;
      steps = row.gb;
    }
  }
  // The true edge lies a little beyond the middle of the last texel that it covers.
  float outside = max(nearest - 0.4, 0.0) / float(scale);
  s.alpha = outlineWidth * pixelRatio - outside + 0.5;
  if (s.alpha <= 0.0 || outlineWidth <= 0.0) discard;

#ifdef PASS_outlineColumns
  // The line leans toward the camera as it leaves the silhouette, or a floor under the object would swallow it.
  float depth = mix(u_near, u_far, (steps.x * 256.0 + steps.y) / 65535.0);
  depth = max(depth - min(outside + 1.0, 5.0 * pixelRatio) * 4.0 * pixelSize(depth), u_near);
  gl_FragDepth = (depth - u_near) / (u_far - u_near) * (u_perspective > 0.0 ? u_far / depth : 1.0);
#endif
}

void outlineFill(inout Surface s) {
  s.color = outlineColor.rgb;
  s.alpha = outlineColor.a * strength;
}
