// The built-in studio. It is a formula, so it needs no download and no start-up pass. Its axes: y up, +z toward the viewer.

// What a matt white surface facing n shows.
vec3 mattAround(vec3 n) {
  return vec3(0.95 + 0.32 * n.y - 0.08 * n.z);
}

// A pale floor, darker walls and four lamps. None is straight behind, where it would glare on level ground.
vec3 glossAround(vec3 r, float alpha) {
  float blur = 0.015 + 1.6 * alpha;
  float walls = 0.25 - 0.19 * r.y / (abs(r.y) + 0.08 + blur) + 0.24 * r.y * r.y;
  float sharp = walls +
    1.5 * softBox(r, vec3(0.15, 0.42, 0.895), vec2(0.17, 0.11), blur) +
    1.9 * softBox(r, vec3(0.87, 0.49, 0.0), vec2(0.12, 0.2), blur) +
    2.0 * softBox(r, vec3(-0.77, 0.56, -0.3), vec2(0.12, 0.16), blur) +
    1.6 * softBox(r, vec3(0.48, 0.62, -0.62), vec2(0.2, 0.1), blur);
  return mix(vec3(sharp), mattAround(r), alpha);
}

