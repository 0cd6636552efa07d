// Lights a surface. Linear light in, linear light out.
#ifndef UNLIT
vec3 light(Surface s, vec3 base) {
#ifdef LAMBERT
  vec3 lit = u_ambient * u_softAmbient * occlusion + u_light * max(dot(s.normal, lightDirection), 0.0);
  lit = base * lit + s.emissive;
#else
  bool isGlossy = glossColor.r >= 0.0;
  vec3 f0 = isGlossy ? glossColor : mix(vec3(0.04), base, s.metalness);
  float metalness = isGlossy ? max(f0.r, max(f0.g, f0.b)) : s.metalness;
  mat3 studio = mat3(u_azimuth.y, 0, u_azimuth.x, 0, 1, 0, -u_azimuth.x, 0, u_azimuth.y);
  vec3 lit = shadePbr(base * (1.0 - metalness), f0, sat(s.roughness), occlusion, s.normal, s.view, studio, lightDirection, u_light, u_ambient);
  lit = toneMap(s.emissive + lit);
#endif
  return mix(lit, base, m_selfLit * smoothstep(0.03, 0.35, max(base.r, max(base.g, base.b))));
}
#endif
