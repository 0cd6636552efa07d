// Where a direction lies in an equirectangular picture, in turns: round from the seam, and down from the top.
vec2 turnsOf(vec3 d) {
  return vec2(atan(d.z, d.x + 1e-9), atan(length(d.xz), d.y)) / 6.2831853 + vec2(0.5, 0);
}
