// Each turns `s.fromOrigin` into its distance beyond one face of the cut. For a plane they are the same.
uniform vec4 first;
uniform vec4 second;
// How much is removed, in degrees.
uniform float angle;
// With an alpha of -1, each part's own.
uniform vec4 capColor;

// The faces of the cut whose cap is being drawn. Other cuts trim that cap; its own must not.
mat2x4 capped = mat2x4(0);

// A face that lies in the cut is kept.
float beyond(Surface s) {
  vec2 distances = vec4(s.fromOrigin, 1) * mat2x4(first, second);
  float distance = angle >= 360.0 ? 1e9 : angle > 180.0 ? max(distances.x, distances.y) : min(distances.x, distances.y);
  return distance - 4e-5 * (abs(u_far) + abs(u_near)) - 2e-6 * abs(first.w);
}

// Discarding here, and not through alpha, keeps what is left opaque and in one draw.
void glow(inout Surface s) {
#ifdef PASS_silhouette
  // An outline must reach all the way in to the cap's edge. For a face seen edge-on, the slope has no bound of its own.
  float perPixel = min(length(vec2(dFdx(beyond(s)), dFdy(beyond(s)))), 8.0 * pixelSize(s.depth));
  if (beyond(s) > -0.6 * perPixel * float(!s.front)) discard;
#endif
  if (mat2x4(first, second) != capped && beyond(s) > 0.0) discard;
}

void sectionCap(inout Surface s) {
#ifdef SECTION_CAP
  capped = mat2x4(first, second);
  paintCap(s, capColor);
#endif
}
