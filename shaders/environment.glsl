// The light of an equirectangular picture. src/features/environment/prefilter.ts has blurred it into levels that lie one
// under another: 1024 texels wide for a mirror, halving down to 64, for a GGX alpha that doubles from 1/64 to 1.
uniform sampler2D u_environment;

vec3 environmentLevel(vec2 turns, float level) {
  float width = exp2(10.0 - min(level, 4.0));
  float top = 1024.0 - width + level + 32.0 * max(level - 4.0, 0.0);
  return textureLod(u_environment, (turns * width + vec2(0.5, top + 0.5)) / vec2(textureSize(u_environment, 0)), 0.0).rgb;
}

vec3 mattAround(vec3 n) {
  return environmentLevel(turnsOf(n), 8.0);
}

vec3 glossAround(vec3 r, float alpha) {
  // Below the first blurred level, this blend leaves as much light in the lobe's tail as GGX does. A linear one would
  // put a haze round every lamp.
  float squared = alpha * alpha * 4096.0;
  float level = min(squared < 1.0 ? 2.0 * squared / (1.0 + squared) : log2(alpha) + 7.0, 6.999);
  vec2 turns = turnsOf(r);
  return mix(environmentLevel(turns, floor(level)), environmentLevel(turns, floor(level) + 1.0), fract(level));
}
