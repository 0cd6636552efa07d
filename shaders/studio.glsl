// The built-in studio. It is a formula, so it needs no download and no start-up pass. Its axes: y up, +z toward the viewer.

// With the key light, a surface that faces the viewer shows its own colour, and each side of a white box another grey.
vec3 mattAround(vec3 n) {
  return vec3(0.61 + 0.18 * n.y + 0.07 * n.z);
}

// A step from 0 to 1, as a GGX lobe blurs it.
vec4 blurredStep(vec4 x, float blur) {
  return 0.5 + 0.5 * x * inversesqrt(x * x + blur * blur);
}

// A dark horizon between a pale floor and ceiling, and four upright panels. Every one fades across its face, so that a
// flat mirror shows a gradient whichever way it looks. None is straight behind, where it would glare on level ground.
vec3 glossAround(vec3 r, float alpha) {
  // The panels: a strip on the left, a narrow one and a wide one beside the viewer, and a pair of rim lights.
  const vec4 SINE = vec4(-0.966, -0.259, 0.766, 0.643);
  const vec4 COSINE = vec4(0.259, 0.966, 0.643, -0.766);
  const vec4 HALF_WIDTH = vec4(0.24, 0.07, 0.34, 0.14);
  const vec4 BOTTOM = vec4(-0.55, -0.62, -0.45, -0.1);
  const vec4 TOP = vec4(0.5, 0.3, 0.6, 0.7);
  const vec4 BRIGHTNESS = vec4(1.7, 1.5, 1.0, 2.8);
  const vec4 FADE = vec4(2.4, 0, 1.7, 0);

  float blur = 0.012 + 1.3 * alpha;
  vec4 x = vec4(r.xxx, abs(r.x));
  vec4 across = x * COSINE - r.z * SINE;
  vec4 reach = (x * SINE + r.z * COSINE) * HALF_WIDTH;
  vec4 panels = max(blurredStep(across + reach, blur) - blurredStep(across - reach, blur), 0.0) *
    (blurredStep(r.y - BOTTOM, blur) - blurredStep(r.y - TOP, blur)) *
    max(1.0 + 1.1 * r.y + FADE * across, 0.0);
  // The floor's edge, and that of a lamp overhead.
  vec4 above = blurredStep(r.y - vec4(-0.08, 0.88, 0, 0), blur);
  vec3 floorLight = vec3(1.03, 1, 0.96) * (0.06 + 0.65 * abs(r.y));
  // The back wall glows high up, which puts a sheen on top faces.
  vec3 walls = vec3(0.95, 1, 1.07) * (0.5 - 0.25 * r.y + 1.2 * max(-r.z * r.y, 0.0));
  // Slanting pools of light and shade lie over both.
  float pools = 1.0 + 0.65 * sin(dot(r, vec3(7, 5, -4)) + 2.2) / (1.0 + 60.0 * blur * blur);
  vec3 sharp = mix(floorLight, walls, above.x) * pools + 1.5 * above.y + dot(panels, BRIGHTNESS);
  // The panels are brighter than the light that matt surfaces get, and would wash out satin metal.
  return mix(sharp / (1.0 + min(4.0 * alpha, 0.4)), mattAround(r), alpha);
}
