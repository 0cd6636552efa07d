// A cubic B-spline from four filtered reads. Linear filtering shows the grid of a picture that is much enlarged.
vec4 bicubic(sampler2D map, vec2 uv, float level) {
  vec2 size = vec2(max(textureSize(map, 0) >> int(level), 1));
  vec2 at = uv * size - 0.5;
  vec2 f = fract(at);
  vec2 g = 1.0 - f;
  vec2 after = (1.0 + f * (3.0 + f * (3.0 - 2.0 * f))) / 6.0;
  vec2 low = (floor(at) + 0.5 - g * g * g / (6.0 - 6.0 * after)) / size;
  vec2 high = (floor(at) + 1.5 + f * f * f / (6.0 * after)) / size;
  return mix(
    mix(textureLod(map, low, level), textureLod(map, vec2(high.x, low.y), level), after.x),
    mix(textureLod(map, vec2(low.x, high.y), level), textureLod(map, high, level), after.x),
    after.y
  );
}
