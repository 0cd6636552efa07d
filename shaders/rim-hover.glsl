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
