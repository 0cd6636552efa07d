// Lights a surface. Linear light in, linear light out.
#ifdef PBR
// Each of glTF's material extensions is a module of its own, which only the materials that use it have.
vec3 shadePbr(Surface s, vec3 base) {
  float roughness = sat(s.roughness);
  float facing = facingOf(s.normal, s.view);
  bool isGlossy = glossColor.r >= 0.0;
  float metalness = isGlossy ? 0.0 : sat(s.metalness);
  vec3 f0 = isGlossy ? glossColor : vec3(0.04);
  float f90 = 1.0;
#ifdef SPECULAR
  setSpecular(f0, f90);
#endif
  vec3 coat = reflectance(f0, f90, facing, roughness);
#ifdef STUDIO
  // The tone curve takes off 4%. A rough surface mirrors less, and so would show darker than its own colour.
  coat = max(coat, f0);
#endif
  vec3 metal = reflectance(base, 1.0, facing, roughness);
#ifdef IRIDESCENCE
  addIridescence(f0, base, facing, roughness, coat, metal);
#endif
#ifdef ANISOTROPY
  vec3 gloss = brushedLight(s, roughness);
#else
  vec3 gloss = glossLight(s.normal, s.view, roughness);
#endif

  // What a non-metal does not mirror goes in, and comes out again or passes through. As in glTF, each facet
  // mirrors at least f0, even where its neighbours catch that light.
  vec3 entering = base * (1.0 - metalness) * (1.0 - largest(max(coat, mix(f0, vec3(f90), 0.01))));
  vec3 passing = vec3(0);
#ifdef TRANSMISSION
  passing = entering * transmissionShare();
#endif
  vec3 lit = (entering - passing) * mattLight(s.normal) + mix(coat, metal, metalness) * gloss;
#ifdef SHEEN
  addSheen(s, facing, lit, passing);
#endif
  lit += s.emissive;
#ifdef CLEARCOAT
  addClearcoat(s, lit, passing);
#endif
#ifdef TRANSMISSION
  transmitted = passing;
#endif
  return lit;
}
#endif

#ifndef UNLIT
vec3 light(Surface s, vec3 base) {
#ifdef LAMBERT
  vec3 lit = u_ambient * u_softAmbient * occlusion + u_light * max(dot(s.normal, lightDirection), 0.0);
  lit = (base * lit + s.emissive) * u_exposure;
#else
  vec3 lit = toneMap(shadePbr(s, base) * u_exposure);
#endif
  // A self-lit material, such as lava, shows its bright colours unlit.
  if (m_selfLit == 0.0) return lit;
  return mix(lit, base, m_selfLit * smoothstep(0.03, 0.35, max(base.r, max(base.g, base.b))));
}
#endif
