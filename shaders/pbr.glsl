// Metallic-roughness lighting from the surroundings and a key light, all in linear light.

// What shadows leave of the light from all around, on matt and on glossy surfaces, and of the key light.
vec3 diffuseShade = vec3(1);
vec3 specularShade = vec3(1);
float keyShade = 1.0;

// The studio's or the environment's, in its own axes: what a matt white surface facing n shows,
vec3 mattAround(vec3 n);
// and what a surface with this GGX alpha mirrors along r.
vec3 glossAround(vec3 r, float alpha);

// A rectangular lamp of unit power, seen along r in a surface that blurs it. Its edge falls off as a GGX highlight does.
float softBox(vec3 r, vec3 toward, vec2 size, float blur) {
  vec3 side = normalize(vec3(toward.z + 1e-4, 0.0, -toward.x));
  vec2 outside = max(abs(vec2(dot(r, side), dot(r, cross(toward, side)))) - size, 0.0);
  float falloff = 1.0 + (dot(outside, outside) + pow(max(0.97 - dot(r, toward), 0.0), 2.0)) / (blur * blur);
  return 1.0 / (falloff * falloff * (4.0 * size.x * size.y + 3.14 * blur * (size.x + size.y + blur)));
}

// A material's own occlusion map describes the same creases as shadows do, so the darker of the two counts.
vec3 mattLight(vec3 n) {
  return u_ambient * min(diffuseShade, occlusion) * mattAround(turned(n)) +
    u_light * (u_keyLight * keyShade * 0.56 * max(dot(n, lightDirection), 0.0));
}

vec3 glossLight(vec3 n, vec3 v, float roughness) {
  float alpha = roughness * roughness;
  // What a rough surface mirrors comes from nearer its normal.
  vec3 r = normalize(mix(n, reflect(-v, n), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
  float facing = dot(n, lightDirection);
  float key = mix(1.9 * softBox(r, lightDirection, vec2(0.13), 0.015 + 1.6 * alpha) * smoothstep(0.0, 0.2, facing), 0.56 * max(facing, 0.0), alpha);
  return u_ambient * min(specularShade, occlusion) * glossAround(turned(r), alpha) + u_light * (u_keyLight * keyShade * key);
}

// The share of even light that a GGX surface mirrors, with what bounces between its facets. `facing` is n · v.
// Both terms are fits to the integrals: Schlick's weight over the lobe, and what a white lobe keeps in one bounce.
vec3 reflectance(vec3 f0, float f90, float facing, float roughness) {
  float alpha = roughness * roughness;
  float squared = alpha * alpha;
  float grazing = pow(1.0 - facing, 5.0 / (1.0 + 0.61 * alpha)) / (1.0 + 23.44 * squared / (alpha + 1.856 * facing + 0.016));
  float single = 1.0 / (1.0 + squared * facing * (1.428 + (3.195 * alpha - 0.785) * facing) / (facing * facing + 0.911 * squared));
  return mix(f0, vec3(f90), grazing) * mix(f0, vec3(1), single);
}

vec3 shadePbr(Surface s, vec3 base) {
  float roughness = sat(s.roughness);
  float facing = clamp(abs(dot(s.normal, s.view)), 1e-3, 0.9999);
  bool isGlossy = glossColor.r >= 0.0;
  float metalness = isGlossy ? 0.0 : sat(s.metalness);
  vec3 coat = reflectance(isGlossy ? glossColor : vec3(0.04), 1.0, facing, roughness);
  vec3 mirrored = mix(coat, reflectance(base, 1.0, facing, roughness), metalness);
  // What the surface does not mirror goes in.
  vec3 entering = base * (1.0 - metalness) * (1.0 - max(coat.r, max(coat.g, coat.b)));
  return entering * mattLight(s.normal) + mirrored * glossLight(s.normal, s.view, roughness) + s.emissive;
}
