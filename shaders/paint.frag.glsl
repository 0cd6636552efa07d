// Paints one tile of a built-in texture. The draw gives its size, its variant and whether it is a colour.

void main() {
  vec2 uv = gl_FragCoord.xy / u_draw.x;
  o_color = paint(vec2(uv.x, 1.0 - uv.y), int(u_draw.y));
  if (u_draw.z > 0.0) o_color.rgb = toLinear(o_color.rgb);
}
