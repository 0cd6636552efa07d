uniform vec4 rimColor;
uniform float rimPower;
// add, over
uniform int rimBlend;

void glow(inout Surface s) {
  // pow() is undefined at 0.
  float rim = pow(clamp(1.0 - dot(s.normal, s.view), 1e-6, 1.0), rimPower);
  float strength = rimColor.a * rim * hover;
  if (rimBlend == 1) s.color *= 1.0 - strength;
  s.color += rimColor.rgb * strength;
}

// With `linked-to`: what other parts hide of it. The shading gives it form on a housing of any colour.
void behindOthers(inout Surface s) {
  s.color = rimColor.rgb * mix(0.1, 0.6, abs(dot(s.normal, s.view)));
  s.alpha = 0.75 * rimColor.a * hover;
}
