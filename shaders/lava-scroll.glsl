uniform vec2 scroll;
uniform vec3 tint;
// lava, water
uniform int preset;

void uv(inout Surface s) {
  s.uv += scroll;
}

void color(inout Surface s) {
#ifdef EMISSION
  // Lava gives off light where it is red-hot, and more as it turns yellow.
  float heat = smoothstep(0.15, 0.75, s.color.r - s.color.b * 0.7) * (0.6 + 1.4 * s.color.g);
  // Its halo is redder than its brightest veins, which have run out of red to show.
  if (preset == 0) emission += toLinear(s.color * tint) * heat * vec3(1, 0.45, 0.45);
#endif
  s.color *= tint;
}
