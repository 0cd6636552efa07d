// Has a mesh give only the light that it gives off. Hooks may add to this, in linear light.
vec3 emission = vec3(0);
// 0 for what only dims the light behind it.
uniform int u_emits;

// With the surface black, all that the later hooks put on it is their own light.
void keepEmission(inout Surface s) {
  emission += s.emissive;
  s.color = s.base = vec3(0);
}

// A byte holds the square root of light up to 16 times white, which bloom-blur.glsl undoes.
vec4 packEmission(Surface s) {
  vec3 light = max(emission + toLinear(s.color), 0.0) * u_exposure * sat(s.alpha) * float(u_emits);
  light /= max(max(light.r, light.g), max(light.b, 16.0));
  return vec4(sqrt(light), 1.0 - sqrt(1.0 - sat(s.alpha)));
}
