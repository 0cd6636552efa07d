// KHR_materials_clearcoat: a clear varnish, with its own roughness and normal, over all the rest.
void addClearcoat(Surface s, inout vec3 lit, inout vec3 passing) {
  vec3 n = frontNormal;
  if (has_clearcoatNormalMap) n = unit(clearcoatFrame * (clearcoatBump * vec3(vec2(m_clearcoatNormalScale), 1)));
  if (!s.front) n = -n;
  float roughness = m_clearcoatRoughness * clearcoatRoughnessTexel;
  float share = m_clearcoat * clearcoatTexel * reflectance(vec3(0.04), 1.0, facingOf(n, s.view), roughness).r;
  lit = mix(lit, glossLight(n, s.view, roughness), share);
  passing *= 1.0 - share;
}
