// The steps of a bloom's blur. Drawing to floats needs an extension, so light is kept as three bytes with a shared
// exponent, and filtered here.
uniform sampler2D u_finer, u_coarser;
uniform vec4 u_bloom;
#define b_level u_bloom.x
// This level's share of the sum, or in the last step, the strength.
#define b_weight u_bloom.y
#define b_hasCoarser u_bloom.z
#define b_radius u_bloom.w

// The exponent counts eighths of a stop, from 2⁻²⁵ up to about 2⁷.
vec4 packLight(vec3 light) {
  float exponent = clamp(ceil(log2(max(max(light.r, light.g), max(light.b, 1e-9))) * 8.0), -200.0, 55.0);
  return vec4(light / exp2(exponent / 8.0), (exponent + 200.0) / 255.0);
}

// No light comes from outside the picture.
vec3 lightAt(sampler2D source, vec2 at, float level) {
  if (any(lessThan(at, vec2(0))) || any(greaterThanEqual(at * exp2(level), resolution))) return vec3(0);
#ifdef FIRST
  vec3 root = texelFetch(source, ivec2(at + u_corner), 0).rgb;
  return root * root * 16.0;
#else
  vec4 texel = texelFetch(source, ivec2(at), 0);
  return texel.rgb * exp2((texel.a * 255.0 - 200.0) / 8.0);
#endif
}

vec3 halved() {
  vec3 sum = vec3(0);
  for (int at = 0; at < 16; at++) {
    vec2 offset = vec2(at & 3, at >> 2) - 1.5;
    vec2 weights = 4.0 - 2.0 * abs(offset);
    sum += lightAt(u_finer, floor(pixel() * 2.0 + offset), b_level - 1.0) * weights.x * weights.y;
  }
  return sum / 64.0;
}

// By a quadratic B-spline, which leaves no trace of the coarser grid.
vec3 doubled() {
  vec2 nearest = floor(pixel() / 2.0);
  vec2 last = ceil(resolution / exp2(b_level + 1.0)) - 1.0;
  vec3 sum = vec3(0);
  for (int at = 0; at < 9; at++) {
    vec2 texel = nearest + vec2(at % 3, at / 3) - 1.0;
    vec2 away = abs(texel + 0.5 - pixel() / 2.0);
    vec2 weights = mix((1.5 - away) * (1.5 - away) / 2.0, 0.75 - away * away, lessThan(away, vec2(0.5)));
    sum += lightAt(u_coarser, clamp(texel, vec2(0), last), b_level + 1.0) * weights.x * weights.y;
  }
  return sum;
}

void main() {
#if defined(FIRST) || defined(HALVE)
  o_color = packLight(halved());
#elif defined(SUM)
  o_color = packLight(lightAt(u_finer, floor(pixel()), b_level) * b_weight + (b_hasCoarser > 0.0 ? doubled() : vec3(0)));
#else
  vec4 drawn = texelFetch(u_picture, ivec2(u_corner + pixel()), 0);
  // Surfaces get less of it than the page, or it would wash out the dark places among the lights.
  vec3 light = doubled() * b_weight * (1.0 - 0.45 * drawn.a);
  // Over the page it dies away toward the sides, where it would otherwise end in a straight line.
  vec2 inside = smoothstep(0.0, b_radius * pixelRatio / 2.0, min(pixel(), resolution - pixel()));
  float peak = max(max(light.r, light.g), max(light.b, 1e-9));
  float cover = (1.0 - exp(-1.5 * pow(peak, 0.75))) * mix(inside.x * inside.y, 1.0, drawn.a);
  // Noise of one step breaks up bands.
  cover = sat(cover + (dither() - 0.5) / 255.0 * smoothstep(0.0, 0.004, cover));
  // Its alpha is that of its brightest channel: on a dark page it then adds light, and on a light one it tints.
  vec4 glow = vec4(toSrgb(light / peak), 1) * cover;
  o_color = drawn + glow * (1.0 - drawn);
#endif
}
