// KHR_materials_anisotropy: a surface that is rougher along its grain, as a fan of facets that tilt that way.
vec3 brushedLight(Surface s, float roughness) {
  const float FACETS = 16.0;
  vec3 grain = anisotropyFrame * vec3(mat2(m_grain, -m_grain.y, m_grain.x) * anisotropyTexel.xy, 0);
  grain = unit(grain - s.normal * dot(s.normal, grain));
  float strength = m_anisotropy * anisotropyTexel.b;
  float alpha = roughness * roughness;
  float along = mix(alpha, 1.0, strength * strength);
  float spread = sqrt(max(along * along - alpha * alpha, 0.0));
  // Each facet is just rough enough to blend with the next.
  float facetRoughness = sqrt(min(length(vec2(alpha, 1.3 * spread / FACETS)), 1.0));

  vec4 sum = vec4(0);
  for (float facet = 0.5; facet < FACETS; facet++) {
    // Equal shares of GGX's slopes.
    float share = facet * 2.0 / FACETS - 1.0;
    vec3 tilted = s.normal + grain * spread * share * inversesqrt(1.0 - share * share);
    vec3 n = normalize(tilted);
    // One counts by how much of it is seen, unless it mirrors the surface itself.
    float weight = max(dot(tilted, s.view), 0.0) * sat(1.0 + 4.0 * dot(reflect(-s.view, n), s.normal)) + 1e-5;
    sum += vec4(glossLight(n, s.view, facetRoughness), 1) * weight;
  }
  return sum.rgb / sum.a;
}
