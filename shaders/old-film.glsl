uniform float sepia;
uniform float vignette;
uniform float grain;
uniform float scratches;
uniform float dust;
uniform float flicker;
uniform float strength;
// Which picture of the reel is showing, and how many seconds of it have run.
uniform vec2 reel;

// Four numbers in 0..1 for a cell. Integer arithmetic gives the same on every GPU.
vec4 random(vec3 cell) {
  uvec3 whole = uvec3(ivec3(floor(cell)) + 32768);
  uint h = whole.x * 1597334677u ^ whole.y * 3812015801u ^ whole.z * 2798796415u;
  h = (h ^ h >> 15) * 2246822519u;
  h = (h ^ h >> 13) * 3266489917u;
  return vec4(uvec4(h ^ h >> 16) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

vec4 noise(vec2 p, float seed) {
  vec2 f = smoothstep(0.0, 1.0, fract(p));
  vec3 cell = vec3(p, seed);
  vec4 lower = mix(random(cell), random(cell + vec3(1, 0, 0)), f.x);
  return mix(lower, mix(random(cell + vec3(0, 1, 0)), random(cell + vec3(1, 1, 0)), f.x), f.y);
}

// The picture is cut into lanes, each of which carries a scratch for a second or two. Pale in x, dark in y.
vec2 scratch(vec2 p, float lane, float seed) {
  float index = floor(p.x / lane);
  float age = reel.y * 0.7 + random(vec3(index, seed, 0)).x;
  vec4 own = random(vec3(index, seed + 1.0, age));
  if (own.x >= scratches * 0.75) return vec2(0);
  float jitter = random(vec3(index, seed, reel.x)).x;
  float middle = (index + mix(0.1, 0.9, mix(own.y, own.z, fract(age) * 0.35))) * lane + jitter * 1.5;
  vec4 along = noise(vec2(index * 7.0, p.y / 130.0 + reel.y * 9.0), seed);
  float line = 1.0 - smoothstep(0.0, 0.7 + own.w * 0.7, abs(p.x - middle - along.y));
  line *= smoothstep(0.15, 0.7, along.x) * mix(0.35, 0.75, jitter) * min(sin(fract(age) * 3.1416) * 4.0, 1.0);
  return own.z < 0.55 ? vec2(line, 0) : vec2(0, line);
}

// At most one speck or hair lies in a cell, and for one picture only.
vec2 speck(vec2 p) {
  p += random(vec3(0, 9, reel.x)).xy * 64.0;
  vec4 own = random(vec3(p / 64.0, reel.x + 5000.0));
  if (own.x >= dust * 0.25) return vec2(0);
  vec2 from = mod(p, 64.0) - 32.0 + (noise(p / 3.0, reel.x).xy - 0.5) * 2.0;
  float mark = 1.0 - smoothstep(-0.7, 0.7, length(from * vec2(1, 0.6 + own.z)) - 0.5 - 2.6 * own.y * own.y * own.y);
  if (own.w < 0.1) {
    from = mod(p, 64.0) - 32.0 + (noise(p / 14.0, reel.x).xy - 0.5) * 9.0;
    float side = dot(unit(vec3(from, 0)).xy, vec2(cos(own.z * 6.28), sin(own.z * 6.28)));
    mark = (1.0 - smoothstep(0.1, 1.0, abs(length(from) - 9.0 - own.y * 10.0))) * smoothstep(0.3, 0.7, side);
  }
  return (own.w > 0.7 ? vec2(0.7, 0) : vec2(0, 0.8)) * mark;
}

vec4 over(vec4 below, vec3 paint, float cover) {
  return mix(below, vec4(paint, 1), cover);
}

void film(inout Surface s) {
  vec2 p = pixel() / pixelRatio;
  // Brown in the shadows and cream in the highlights, with none of them clipped.
  float grey = dot(s.color, vec3(0.299, 0.587, 0.114));
  vec3 shown = mix(s.color, pow(vec3(grey), vec3(0.8, 1, 1.3)) * vec3(1, 0.95, 0.82), sepia);
  shown *= 1.0 + flicker * 0.12 * (random(vec3(3, 3, reel.x)).x - 0.5);
  float grains = dot(noise(p / 1.3, reel.x).xy - 0.5, vec2(0.5)) + (noise(p / 3.1, reel.x).z - 0.5) * 0.25;
  shown = clamp(shown + grain * 0.4 * grains, 0.0, 1.0);

  // Marks are laid over the picture, so that they lie on the page too where nothing was drawn.
  vec2 marks = min(scratch(p, 170.0, 1.0) + scratch(p + 61.0, 263.0, 3.0) + speck(p), 1.0);
  vec4 result = vec4(shown, 1) * s.alpha;
  result = over(result, vec3(1, 0.97, 0.88), marks.x);
  result = over(result, vec3(0.13, 0.09, 0.05), marks.y);
  float shade = vignette * smoothstep(0.3, 1.1, length(s.uv - 0.5) * 1.4142);
  result = over(result, vec3(0.13, 0.07, 0.02), clamp(shade * (1.0 + grain * 0.5 * grains), 0.0, 1.0));

  result = mix(vec4(s.color, 1) * s.alpha, result, strength);
  s.color = result.rgb / max(result.a, 1e-4);
  s.alpha = result.a;
}
