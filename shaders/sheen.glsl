// KHR_materials_sheen: fibres that stand up from cloth and catch the light where it turns away.
void addSheen(Surface s, float facing, inout vec3 lit, inout vec3 passing) {
  vec3 color = m_sheenColor * sheenTexel.rgb;
  float roughness = max(m_sheenRoughness * sheenTexel.a, 0.07);
  // A fit to the share of even light that the Charlie lobe returns.
  float albedo = exp(-0.2 - pow(facing, 1.07) * (0.52 + 1.225 / roughness));
  float left = 1.0 - albedo * largest(color);
  lit = lit * left + color * albedo * mattLight(s.normal);
  passing *= left;
}
