// KHR_materials_iridescence: light from the two sides of a thin film interferes.

// The colour of cos(2π × path / wavelength), where even light is white. Each of the eye's responses counts as a bell
// curve over 1 / wavelength, so the integral is a fading cosine. They are X (which has two), Y and Z, in nanometres.
vec3 fringe(float path) {
  vec4 peak = vec4(596, 556, 450, 444);
  vec4 spread = 6.2831853 * path * vec4(33, 41, 22, 19) / (peak * peak);
  vec4 wave = cos(6.2831853 * path / peak) * exp(-0.5 * spread * spread);
  vec3 xyz = vec3(mix(wave.x, wave.w, 0.17), wave.yz);
  return xyz * mat3(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.204, 1.057) / vec3(1.2048, 0.9484, 0.9087);
}

// The share of a wave's amplitude that a boundary returns. `headOn` is negative if that turns it over.
vec3 amplitude(vec3 headOn, float cosine) {
  return sign(headOn) * sqrt(mix(headOn * headOn, vec3(1), pow(1.0 - cosine, 5.0)));
}

// Airy's sum over all bounces in the film, as a Fourier series of which three terms are kept.
vec3 filmReflectance(vec3 f0, float facing, float thickness) {
  float inside = sqrt(1.0 - (1.0 - facing * facing) / (m_filmIor * m_filmIor));
  vec3 root = sqrt(min(f0, 0.9999));
  vec3 baseIor = (1.0 + root) / (1.0 - root);
  vec3 top = amplitude(vec3((1.0 - m_filmIor) / (1.0 + m_filmIor)), facing);
  vec3 bottom = amplitude((m_filmIor - baseIor) / (m_filmIor + baseIor), inside);
  vec3 trip = -top * bottom;
  float path = 2.0 * m_filmIor * thickness * inside;
  vec3 waves = 1.0 + 2.0 * trip * (fringe(path) + trip * fringe(2.0 * path));
  return sat(1.0 - (1.0 - top * top) * (1.0 - bottom * bottom) / (1.0 - trip * trip) * waves);
}

void addIridescence(vec3 f0, vec3 base, float facing, float roughness, inout vec3 coat, inout vec3 metal) {
  float thickness = mix(m_filmThickness.x, m_filmThickness.y, filmThicknessTexel);
  float share = m_iridescence * iridescenceTexel * sat(thickness / 10.0);
  // The facets that a rough surface shows face the eye more than it does.
  facing = mix(facing, 1.0, 0.6 * roughness * roughness);
  coat = mix(coat, filmReflectance(f0, facing, thickness), share);
  metal = mix(metal, filmReflectance(base, facing, thickness), share);
}
