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
  for (float weight = 1.0; octaves > 0; octaves--, weight *= 0.55, period *= 2.0) {
    // Shearing by whole tiles turns each octave's lattice and keeps it seamless.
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
    float d = distance(uv * period, cell + 0.1 + 0.8 * random(cell, period));
    nearest = min(nearest, d);
    sum += exp(-12.0 * d);
  }
  return -log(sum - exp(-12.0 * nearest) + 1e-7) / 12.0 - nearest;
}

// Colour, and height in alpha.
vec4 liquid(vec2 uv, bool water) {
  vec2 drift = clouds(uv, 4.0, 3);
  vec2 p = uv + 0.09 * drift;
  vec2 grain = clouds(p, 13.0, 5);
  float large = border(p + 0.012 * grain, 6.0);
  float small = border(p + 0.016 * grain.yx, 15.0);
  if (water) {
    float light = exp(-9.0 * large) * 0.3 + exp(-7.0 * small) * 0.1;
    vec3 color = mix(vec3(0.02, 0.36, 0.62), vec3(0.1, 0.66, 0.8), 0.45 + 0.5 * drift.x + 0.2 * grain.x);
    return vec4(color + light * vec3(0.9, 0.8, 0.5), drift.y + 0.15 * grain.x - 0.3 * light);
  }
  float gap = large - 0.2 * drift.x - 0.08;
  float crust = smoothstep(-0.05, 0.15, gap);
  float heat = mix(0.35 * exp(-9.0 * small) + 0.3 * exp(-6.0 * abs(gap)), 0.8 + 0.3 * grain.y - gap, 1.0 - crust);
  vec3 glow = smoothstep(vec3(0.0, 0.3, 0.75), vec3(0.65, 1.2, 1.6), vec3(heat));
  return vec4(mix(vec3(0.13, 0.09, 0.09) * (1.0 + grain.x), vec3(1.0), glow), crust * (0.5 + 0.3 * grain.x + 0.3 * small));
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
