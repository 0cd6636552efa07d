// Turns a world position into its distance beyond the cut.
uniform vec4 plane;
uniform vec4 capColor;

// The cut whose cap is being drawn. Other cuts trim that cap; its own must not.
vec4 capped = vec4(0);

// A face that lies in the plane is kept.
float beyond(Surface s) {
  return dot(plane, vec4(s.position, 1)) - 2e-6 * (abs(s.depth) + abs(plane.w));
}

// Discarding here, and not through alpha, keeps what is left opaque and in one draw.
void glow(inout Surface s) {
  if (plane != capped && beyond(s) > 0.0) discard;
}

// Each kept face is counted in the stencil. Over one pixel at the cut, on the side that makes the cap overlap
// what it meets, fewer and fewer samples count. That gives the cap a smooth edge.
void sectionCount(inout Surface s) {
  float inside = -beyond(s);
  // A face seen edge-on changes a great deal in a pixel, and must not count from afar.
  float ramp = min(length(vec2(dFdx(inside), dFdy(inside))), 6.0 * pixelSize(s.depth));
  s.alpha = min(inside / max(ramp, 1e-30) + float(!s.front), 1.0);
  capped = plane;
  if (s.alpha <= 0.0) discard;
}

// Slides a back face's fragment along its line of sight into the plane.
void sectionCap(inout Surface s) {
  float facing = dot(plane.xyz, s.view);
  // From behind, a cap is inside its solid.
  if (facing <= 0.0 && s.alpha >= 1.0) discard;
  capped = plane;
  s.position -= s.view * dot(plane, vec4(s.position, 1)) / facing;
  s.depth = dot(s.position - eye, forward);
  s.normal = plane.xyz * sign(facing);
  s.color = s.base = capColor.rgb;
  s.alpha *= capColor.a;
#ifdef PASS_sectionCap
  // Faces are cut by whole pixels, so they stick out of the plane a little. The cap must cover that.
  vec4 projected = u_viewProjection * vec4(s.position + s.normal * pixelSize(s.depth) * 1.5, 1);
  gl_FragDepth = projected.z / projected.w / 2.0 + 0.5;
#endif
}
