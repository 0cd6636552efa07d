// Copies one mipmap level of a map into fewer channels. The draw gives the level and the kind of map.
uniform sampler2D u_source;

void main() {
  o_color = texelFetch(u_source, ivec2(gl_FragCoord.xy), int(u_draw.x));
  // Metalness moves to red.
  if (u_draw.y == 1.0) o_color.r = o_color.b;
  // A normal's z follows from its x and y, once its length is 1.
  if (u_draw.y == 2.0) o_color.rg = unit(o_color.rgb * 2.0 - 1.0).xy * 0.5 + 0.5;
}
