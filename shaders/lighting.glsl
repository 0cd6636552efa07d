// Lights a surface. Linear light in, linear light out.
#ifndef UNLIT
vec3 light(Surface s, vec3 base) {
#ifdef LAMBERT
  vec3 lit = u_ambient * u_softAmbient * occlusion + u_light * max(dot(s.normal, lightDirection), 0.0);
  lit = (base * lit + s.emissive) * u_exposure;
#else
  vec3 lit = toneMap(shadePbr(s, base) * u_exposure);
#endif
  return mix(lit, base, m_selfLit * smoothstep(0.03, 0.35, max(base.r, max(base.g, base.b))));
}
#endif
