uniform vec3 upColor;
uniform float center;
uniform vec3 downColor;
uniform float radius;
// Turns `s.fromOrigin` into y.
uniform vec4 height;

void color(inout Surface s) {
  float above = dot(height, vec4(s.fromOrigin, 1)) - center;
  float ramp = radius > 0.0 ? clamp(above / radius, -1.0, 1.0) : sign(above);
  s.color = mix(downColor, upColor, ramp / 2.0 + 0.5);
}
