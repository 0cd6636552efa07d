uniform vec2 scroll;
uniform vec3 tint;

void uv(inout Surface s) {
  s.uv += scroll;
}

void color(inout Surface s) {
  s.color *= tint;
}
