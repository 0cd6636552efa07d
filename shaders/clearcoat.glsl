// KHR_materials_clearcoat: a clear varnish, with its own roughness and normal, over all the rest.
void addClearcoat(Surface s, inout vec3 lit, inout vec3 passing) {
  vec3 n = frontNormal;
  if (has_clearcoatNormalMap) {
    vec3 bump = (read_clearcoatNormalMap.xyz * 2.0 - 1.0) * vec3(vec2(m_clearcoatNormalScale), 1);
    n = unit(tangentFrame(uv_clearcoatNormalMap) * bump);
  }
  if (!s.front) n = -n;
  float roughness = m_clearcoatRoughness * read_clearcoatRoughnessMap.g;
  float share = m_clearcoat * read_clearcoatMap.r * reflectance(vec3(0.04), 1.0, facingOf(n, s.view), roughness).r;
  lit = mix(lit, glossLight(n, s.view, roughness), share);
  passing *= 1.0 - share;
}
