// Metallic-roughness lighting from a key light and a neutral studio, all in linear light.
// The studio is a formula, so it needs no download and no start-up pass. Its axes: y up, +z toward the viewer.

// What shadows leave of the light from all around, on matt and on glossy surfaces, and of the key light.
vec3 diffuseShade = vec3(1);
vec3 specularShade = vec3(1);
float keyShade = 1.0;

// A rectangular lamp of unit power, seen along r in a surface that blurs it. Its edge falls off as a GGX highlight does.
float softBox(vec3 r, vec3 toward, vec2 size, float blur) {
  vec3 side = normalize(vec3(toward.z + 1e-4, 0.0, -toward.x));
  vec2 outside = max(abs(vec2(dot(r, side), dot(r, cross(toward, side)))) - size, 0.0);
  float falloff = 1.0 + (dot(outside, outside) + pow(max(0.97 - dot(r, toward), 0.0), 2.0)) / (blur * blur);
  return 1.0 / (falloff * falloff * (4.0 * size.x * size.y + 3.14 * blur * (size.x + size.y + blur)));
}

// What a matt white surface facing n shows.
float studioDiffuse(vec3 n) {
  return 0.95 + 0.32 * n.y - 0.08 * n.z;
}

// A pale floor, darker walls and four lamps. None is straight behind, where it would glare on level ground.
float studioSpecular(vec3 r, float blur) {
  float walls = 0.25 - 0.19 * r.y / (abs(r.y) + 0.08 + blur) + 0.24 * r.y * r.y;
  return walls +
    1.5 * softBox(r, vec3(0.15, 0.42, 0.895), vec2(0.17, 0.11), blur) +
    1.9 * softBox(r, vec3(0.87, 0.49, 0.0), vec2(0.12, 0.2), blur) +
    2.0 * softBox(r, vec3(-0.77, 0.56, -0.3), vec2(0.12, 0.16), blur) +
    1.6 * softBox(r, vec3(0.48, 0.62, -0.62), vec2(0.2, 0.1), blur);
}

// n and v are unit world vectors, v toward the eye. `studio` turns a world direction into the studio's axes.
vec3 shadePbr(vec3 diffuse, vec3 f0, float roughness, float occlusion, vec3 n, vec3 v, mat3 studio, vec3 lightDirection, vec3 lightColor, vec3 ambient) {
  float alpha = roughness * roughness;
  float blur = 0.015 + 1.6 * alpha;
  // Rough surfaces mirror less, above all at a grazing angle, and what they mirror comes from nearer the normal.
  float grazing = pow(1.0 - min(abs(dot(n, v)), 1.0), 5.0) * (1.0 - roughness) * (1.0 - roughness);
  vec3 reflectance = mix(f0 * mix(vec3(1.0), f0, 0.35 * alpha), vec3(1.0), grazing);
  vec3 r = normalize(mix(reflect(-v, n), n, alpha * alpha));
  float facing = dot(n, lightDirection);

  // The studio in x and the key light in y.
  vec2 matt = vec2(studioDiffuse(studio * n), 0.56 * max(facing, 0.0));
  vec2 gloss = vec2(studioSpecular(studio * r, blur), 1.9 * softBox(r, lightDirection, vec2(0.13), blur) * smoothstep(0.0, 0.2, facing));
  // A material's own occlusion map describes the same creases as shadows do, so the darker of the two counts.
  mat2x3 onMatt = mat2x3(ambient * min(diffuseShade, occlusion), lightColor * keyShade);
  mat2x3 onGloss = mat2x3(ambient * min(specularShade, occlusion), lightColor * keyShade);
  return diffuse * (1.0 - reflectance) * (onMatt * matt) + reflectance * (onGloss * mix(gloss, matt, alpha));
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
