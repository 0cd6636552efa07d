uniform vec4 rimColor;
uniform float rimPower;

void glow(inout Surface s) {
  // pow() is undefined at 0.
  float rim = pow(clamp(1.0 - dot(s.normal, s.view), 1e-6, 1.0), rimPower);
  s.color += rimColor.rgb * rimColor.a * rim * hover;
}
