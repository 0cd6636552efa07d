#ifdef SAMPLES_GLOSS
// What a pixel mirrors of the environment, from several reads. One read gives a round blur with GGX's long tail. But
// the normals within a pixel have no tail, and a lobe that is seen at a slant is longer than it is wide.
vec3 sampledGloss(vec3 n, vec3 v, float alpha) {
  const float TAPS = 13.0;
  vec3 toViewer = unit(v - n * dot(n, v));
  // A wide lobe is cut short by the horizon, and is as good as round.
  float facing = mix(sat(dot(n, v)), 1.0, smoothstep(0.0, 0.4, alpha));
  // Each read is blurred by the lobe's width, and by enough to blend with the next. Their facets make up its length.
  float width = alpha * max(facing, 0.2);
  float spread = sqrt(max(alpha * alpha - width * width, 0.0));
  float blur = min(sqrt(width * width + normalVariance() / TAPS), 1.0);

  vec4 sum = vec4(0);
  for (float tap = 0.5; tap < TAPS; tap++) {
    // A Fibonacci lattice over the pixel, and equal shares of GGX's slopes.
    vec2 inPixel = fract(tap * vec2(3, 11) / TAPS) - 0.5;
    float share = tap * 2.0 / TAPS - 1.0;
    vec3 normal = n + normalSlopes * inPixel;
    vec3 facet = normal + toViewer * spread * share * inversesqrt(1.0 - share * share);
    vec3 r = lobeAxis(normalize(facet), v, width);
    // A facet counts by how much of it is seen, and by Smith's share of it that the light reaches.
    float rise = max(dot(r, normal), 0.0);
    float weight = max(dot(facet, v), 0.0) * rise / (rise + length(vec2(rise, alpha)) + 1e-4) + 1e-5;
    sum += vec4(glossAround(turned(r), blur), 1) * weight;
  }
  return sum.rgb / sum.a;
}
#endif
