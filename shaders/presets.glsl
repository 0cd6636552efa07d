// The built-in lava and water tiles. Every lattice wraps at the tile's edge, so they are seamless.

// Two numbers in 0..1 for a cell. Integer arithmetic gives the same on every GPU.
vec2 random(vec2 cell, float period) {
  highp uvec2 whole = uvec2(mod(cell + 0.5, period));
  highp uint h = whole.x * 1597334677u ^ whole.y * 3812015801u ^ uint(period) * 2654435769u;
  h = (h ^ h >> 15) * 2246822519u;
  h = (h ^ h >> 13) * 3266489917u;
  return vec2(h >> 16, (h ^ h >> 16) & 65535u) / 65535.0;
}

// Two channels of fractal noise about zero.
vec2 clouds(vec2 uv, float period, int octaves) {
  vec2 sum = vec2(0.0);
  for (float weight = 1.0; octaves > 0; octaves--, weight *= 0.6, period *= 2.0) {
    // A quarter turn and a shift keep the octaves' lattices from lining up.
    uv = vec2(uv.y + 0.37, 0.19 - uv.x);
    vec2 cell = floor(uv * period);
    vec2 f = smoothstep(0.0, 1.0, uv * period - cell);
    vec2 lower = mix(random(cell, period), random(cell + vec2(1, 0), period), f.x);
    vec2 upper = mix(random(cell + vec2(0, 1), period), random(cell + 1.0, period), f.x);
    sum += weight * (mix(lower, upper, f.y) - 0.5);
  }
  return sum;
}

// About how far the nearest border between scattered cells is, with rounded corners.
float border(vec2 uv, float period) {
  float nearest = 9.0;
  float sum = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(uv * period) + vec2(i % 3 - 1, i / 3 - 1);
    float d = distance(uv * period, cell + 0.05 + 0.9 * random(cell, period));
    nearest = min(nearest, d);
    sum += exp(-12.0 * d);
  }
  return -log(sum - exp(-12.0 * nearest) + 1e-7) / 12.0 - nearest;
}

// Colour, with height in alpha.
vec4 liquid(vec2 uv, bool water) {
  vec2 drift = clouds(uv, 5.0, 3);
  vec2 p = uv + 0.075 * drift;
  vec2 swirl = clouds(p, 11.0, 3);
  p += 0.018 * swirl;
  vec2 grain = clouds(p, 47.0, 3);
  p += (water ? 0.001 : 0.004) * grain;
  float large = border(p, 8.0);
  float small = border(p, 19.0);

  if (water) {
    // Two nets of focused sunlight over patches of deep and shallow.
    float light = exp(-13.0 * large) * (0.42 + 0.4 * swirl.y) + exp(-3.0 * large - 7.0 * small) * 0.26;
    vec3 depth = mix(vec3(0.02, 0.37, 0.68), vec3(0.1, 0.71, 0.84), 0.62 + 0.3 * drift.y + 0.2 * swirl.x - 0.6 * large);
    return vec4(depth + light * vec3(1.0, 0.75, 0.45), 0.9 * drift.y + 0.35 * swirl.x + 0.03 * grain.x);
  }

  // Plates of crust, glowing at their edges and in their cracks, afloat on streaked melt.
  float inland = large - 0.15 * drift.x - 0.1 * swirl.y - 0.085;
  float crust = smoothstep(-0.03, 0.1, inland);
  float melt = 0.6 - 1.6 * inland + 0.16 * grain.y + 0.07 * sin(60.0 * inland + 14.0 * swirl.x);
  float embers = exp(-10.0 * small) * (0.29 + 0.4 * swirl.x) + exp(-7.0 * abs(inland)) * (0.42 + 0.4 * grain.x);
  vec3 glow = smoothstep(vec3(-0.08, 0.22, 0.72), vec3(0.68, 1.12, 1.5), vec3(mix(melt, embers, crust)));
  float rock = 0.7 + 0.7 * grain.y + 0.9 * min(small, 0.4);
  return vec4(mix(vec3(0.15, 0.12, 0.12) * rock, vec3(1.0), glow), crust * (0.12 + 0.2 * rock + 0.4 * inland));
}

// Variants: 0 lava and 1 water in sRGB; 2 and 3 their normal maps.
vec4 paint(vec2 uv, int variant) {
  vec4 texel;
  vec3 heights;
  // A loop of unknown length is not unrolled, which keeps compiling quick.
  for (int i = variant / 2 * 2; i >= 0; i--) {
    texel = liquid(uv + vec2(i == 1, i == 2) / 512.0, variant % 2 == 1);
    heights[i] = texel.a;
  }
  return vec4(variant < 2 ? texel.rgb : normalize(vec3(heights.x - heights.yz, 0.12)) * 0.5 + 0.5, 1.0);
}
