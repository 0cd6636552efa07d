// Metallic-roughness lighting from the surroundings and a key light, all in linear light.

// What shadows leave of the light from all around, on matt and on glossy surfaces, and of the key light.
vec3 diffuseShade = vec3(1);
vec3 specularShade = vec3(1);
float keyShade = 1.0;
// The light that comes to a glossy surface from the rest of the content.
vec3 mirrored = vec3(0);

// The studio's or the environment's, in its own axes: what a matt white surface facing n shows,
vec3 mattAround(vec3 n);
// and what a surface with this GGX alpha mirrors along r.
vec3 glossAround(vec3 r, float alpha);

#ifdef PUNCTUAL
vec3 mattLamps(vec3 n);
vec3 glossLamps(vec3 n, vec3 v, float alpha);
#else
#define mattLamps(n) 0.0
#define glossLamps(n, v, alpha) 0.0
#endif

// A rectangular lamp of unit power, seen along r in a surface that blurs it. Its edge falls off as a GGX highlight does.
float softBox(vec3 r, vec3 toward, vec2 size, float blur) {
  vec3 side = normalize(vec3(toward.z + 1e-4, 0.0, -toward.x));
  vec2 outside = max(abs(vec2(dot(r, side), dot(r, cross(toward, side)))) - size, 0.0);
  float falloff = 1.0 + (dot(outside, outside) + pow(max(0.97 - dot(r, toward), 0.0), 2.0)) / (blur * blur);
  return 1.0 / (falloff * falloff * (4.0 * size.x * size.y + 3.14 * blur * (size.x + size.y + blur)));
}

// A material's own occlusion map describes the same creases as shadows do, so the darker of the two counts.
vec3 unoccluded(vec3 shade) {
  return min(shade, occlusion * max(shade, 1.0));
}

vec3 mattLight(vec3 n) {
  return u_ambient * unoccluded(diffuseShade) * mattAround(turned(n)) + mattLamps(n) +
    u_light * (u_keyLight * keyShade * 0.56 * max(dot(n, lightDirection), 0.0));
}

// The middle of a lobe. What a rough surface mirrors comes from nearer its normal.
vec3 lobeAxis(vec3 n, vec3 v, float alpha) {
  return normalize(mix(n, reflect(-v, n), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
}

// A pixel of a curved surface mirrors many directions, and would sparkle if it took only one. This adds to alpha².
float normalVariance() {
  return min(0.07 * (dot(normalSlopes[0], normalSlopes[0]) + dot(normalSlopes[1], normalSlopes[1])), 0.2);
}

// The studio has no small lamps, and a brushed surface takes many samples already.
#if defined SHADOWS && defined ENVIRONMENT && !defined ANISOTROPY
#define SAMPLES_GLOSS
vec3 sampledGloss(vec3 n, vec3 v, float alpha);
#endif

vec3 glossLight(vec3 n, vec3 v, float roughness) {
  float alpha = min(sqrt(pow(roughness, 4.0) + normalVariance() * (p_isJittered ? 0.25 : 1.0)), 1.0);
  vec3 r = lobeAxis(n, v, alpha);
  float facing = dot(n, lightDirection);
  float key = mix(1.9 * softBox(r, lightDirection, vec2(0.2, 0.16), 0.015 + 1.6 * alpha) * smoothstep(0.0, 0.2, facing), 0.56 * max(facing, 0.0), alpha);
  vec3 around =
#ifdef SAMPLES_GLOSS
    p_isJittered ? sampledGloss(n, v, sat(roughness * roughness)) :
#endif
    glossAround(turned(r), alpha);
  return u_ambient * unoccluded(specularShade) * around + mirrored + glossLamps(n, v, alpha) +
    u_light * (u_keyLight * keyShade * key);
}

float largest(vec3 c) {
  return max(c.r, max(c.g, c.b));
}

// At an outline, most of a pixel is less steep than its edge, and mirrors much less.
float facingOf(vec3 n, vec3 v) {
  return clamp(abs(dot(n, v)), 1e-3 + min(0.5 * facingSpread, 0.3), 0.9999);
}

// A fit to the share of even light that a white GGX surface returns after one bounce.
float singleBounce(float facing, float alpha) {
  float squared = alpha * alpha;
  return 1.0 / (1.0 + squared * facing * (1.428 + (3.195 * alpha - 0.785) * facing) / (facing * facing + 0.911 * squared));
}

// The share of even light that a surface mirrors, with what bounces between its facets.
vec3 reflectance(vec3 f0, float f90, float facing, float roughness) {
  float alpha = roughness * roughness;
  // A fit to the mean of Schlick's weight over the lobe.
  float grazing = pow(1.0 - facing, 5.0 / (1.0 + 0.61 * alpha)) / (1.0 + 23.44 * alpha * alpha / (alpha + 1.856 * facing + 0.016));
  // The same share gets out after each further bounce, which tints the rest again: a geometric series.
  float escaping = singleBounce(facing, alpha);
  return mix(f0, vec3(f90), grazing) * escaping / (1.0 - sat(f0) * (1.0 - escaping));
}
