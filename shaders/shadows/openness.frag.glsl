// The share of the sky that reaches the surfaces in view, on average. It is next to nothing inside a room.
uniform sampler2D u_hidden;
uniform sampler2D u_offered;
uniform vec4 u_shadeGrid;

void main() {
  vec2 sums = vec2(0);
  for (int at = 0; at < 256; at++) {
    ivec2 texel = ivec2((vec2(at & 15, at >> 4) + 0.5) / 16.0 * u_shadeGrid.xy);
    sums += vec2(texelFetch(u_hidden, texel, 0).a, texelFetch(u_offered, texel, 0).a);
  }
  o_color = vec4(1.0 - sums.x / max(sums.y, 1e-9));
}
