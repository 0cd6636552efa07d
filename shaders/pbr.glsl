// Metallic-roughness lighting from a key light and a neutral studio, all in linear light.
// The studio is a formula, so it needs no download and no start-up pass. Its axes: y up, +z toward the viewer.

// What a matt white surface facing n shows.
float studioDiffuse(vec3 n) {
  return 0.78 + 0.22 * n.y + 0.06 * n.z;
}

// A bar from -size to size, blurred without losing light.
vec4 blurredBar(vec4 x, vec4 size, float blur) {
  vec4 a = x + size;
  vec4 b = x - size;
  return 0.5 * (a * inversesqrt(a * a + blur * blur) - b * inversesqrt(b * b + blur * blur));
}

// What a surface of that roughness reflects from direction r: the walls, and four soft boxes worked out at once.
float studioSpecular(vec3 r, float roughness) {
  const mat4x3 facing = mat4x3(-0.6, 0.45, 0.66, 0.87, 0.3, 0.39, 0.0, 1.0, 0.0, -0.3, 0.3, -0.9);
  const mat4x3 across = mat4x3(0.74, 0.0, 0.67, 0.41, 0.0, -0.91, 1.0, 0.0, 0.0, 0.95, 0.0, -0.32);
  const mat4x3 upward = mat4x3(0.3, 0.89, -0.33, -0.27, 0.95, -0.12, 0.0, 0.0, 1.0, 0.1, 0.95, 0.28);
  float blur = 0.01 + 1.3 * roughness * roughness;
  vec4 boxes = blurredBar(r * across, vec4(0.22, 0.12, 0.3, 0.3), blur);
  boxes *= blurredBar(r * upward, vec4(0.2, 0.3, 0.2, 0.2), blur) * max(r * facing, 0.0);
  float sharp = 0.5 + 0.15 * r.y + dot(boxes, vec4(6.0, 7.0, 4.0, 5.0));
  return mix(sharp, studioDiffuse(r), roughness * roughness);
}

vec3 shadePbr(vec3 diffuse, vec3 f0, float roughness, float occlusion, vec3 n, vec3 v, mat3 studio, vec3 lightDirection, vec3 lightColor, vec3 ambient) {
  float nv = clamp(dot(n, v), 1e-3, 1.0);
  float nl = max(dot(n, lightDirection), 0.0);
  float alpha = roughness * roughness;
  float smoothness = 1.0 - roughness;
  vec3 reflectance = mix(f0, vec3(1.0), pow(1.0 - nv, 5.0) * smoothness);
  vec3 r = normalize(mix(reflect(-v, n), n, alpha * alpha));
  vec3 around = diffuse * (1.0 - reflectance) * studioDiffuse(studio * n) + reflectance * studioSpecular(studio * r, roughness);

  // The key light has some width, so that its highlight never shrinks to a sparkle.
  float nh = dot(n, normalize(v + lightDirection + 1e-5));
  float spread = alpha * alpha + 0.002;
  float d = nh * nh * (spread - 1.0) + 1.0;
  float highlight = 0.5 * spread / (d * d * mix(2.0 * nl * nv, nl + nv, sqrt(spread)));
  return around * occlusion * ambient + 0.35 * nl * (diffuse + reflectance * highlight) * lightColor;
}

// The Khronos PBR Neutral curve: it takes off the 4% that every surface reflects and rolls highlights off toward white.
vec3 toneMap(vec3 c) {
  float low = min(min(c.r, min(c.g, c.b)), 0.08);
  c -= low - low * low / 0.16;
  float peak = max(c.r, max(c.g, c.b));
  if (peak <= 0.76) return c;
  float rolled = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3(rolled), c * rolled / peak, 1.0 / (0.15 * (peak - rolled) + 1.0));
}
