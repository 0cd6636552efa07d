// Paints one tile of a built-in texture. The draw gives its size, its variant and whether it is a colour.
out vec4 o_color;

void main() {
  vec2 uv = gl_FragCoord.xy / u_draw[0].x;
  o_color = paint(vec2(uv.x, 1.0 - uv.y), int(u_draw[0].y));
  if (u_draw[0].z > 0.0) o_color.rgb = toLinear(o_color.rgb);
}
