// Reads one cell of a square sheet of maps. `wrap` is 0 to repeat, 1 to clamp and 2 to mirror.
vec4 readPacked(vec2 uv, vec2 wrap, vec2 cell, float across, bool isColor) {
  uv = vec2(uv.x + uvShift.x, 1.0 - uv.y - uvShift.y);
  float side = float(textureSize(u_layerSheet, 0).x) / across;
  float texels = clamp(side * max(length(dFdx(uv)), length(dFdy(uv))), 1.0, side / 2.0);
  uv = mix(mix(fract(uv), uv, equal(wrap, vec2(1))), 1.0 - abs(1.0 - mod(uv, 2.0)), equal(wrap, vec2(2)));
  // Filtering must not reach into the next cell.
  float margin = (texels - 0.5) / side;
  vec4 color = textureLod(u_layerSheet, (cell + clamp(uv, margin, 1.0 - margin)) / across, log2(texels));
  return isColor ? vec4(toLinear(color.rgb), color.a) : color;
}
