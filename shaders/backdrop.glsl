// Reads the copy of what has been drawn so far, premultiplied in linear light, in which glass blurs it.

vec4 backdropTexel(vec2 pixels) {
  vec4 drawn = picture(pixels / resolution);
  return vec4(toLinear(sat(drawn.rgb)), 1) * drawn.a;
}

// The GPU's own filter would mix the copy's sRGB values.
vec4 sharpBackdrop(vec2 uv) {
  vec2 at = uv * resolution - 0.5;
  vec4 sum = vec4(0);
  for (int corner = 0; corner < 4; corner++) {
    vec2 texel = floor(at) + vec2(corner & 1, corner >> 1);
    vec2 nearness = 1.0 - abs(at - texel);
    sum += backdropTexel(texel + 0.5) * nearness.x * nearness.y;
  }
  return sum;
}
