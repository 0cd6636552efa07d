// Turns `s.fromOrigin` into its distance beyond the cut.
uniform vec4 plane;
uniform vec4 capColor;

// The cut whose cap is being drawn. Other cuts trim that cap; its own must not.
vec4 capped = vec4(0);

// A face that lies in the plane is kept.
float beyond(Surface s) {
  return dot(plane, vec4(s.fromOrigin, 1)) - 4e-5 * (abs(u_far) + abs(u_near)) - 2e-6 * abs(plane.w);
}

// How much that changes from pixel to pixel. For a face seen edge-on it has no bound of its own.
float perPixel(Surface s) {
  return min(length(plane.xyz * mat2x3(dFdx(v_position), dFdy(v_position))), 8.0 * pixelSize(s.depth));
}

// Discarding here, and not through alpha, keeps what is left opaque and in one draw.
void glow(inout Surface s) {
#ifdef PASS_silhouette
  // An outline must reach all the way in to the cap's edge.
  if (beyond(s) > -0.6 * perPixel(s) * float(!s.front)) discard;
#endif
  if (plane != capped && beyond(s) > 0.0) discard;
}

// Faces are counted in the stencil. That needs no depth, so the GPU's own clipping can cut them, sample by sample.
void vertex(inout Surface s) {
#ifdef PASS_sectionCount
  // Earlier hooks may have moved it.
  s.fromOrigin += s.position - (s.fromOrigin + u_origin);
  clip = vec2(-beyond(s) * (u_perspective > 0.0 ? 0.1 : 0.25 / (u_far - u_near)), 1);
  s.normal = vec3(beyond(s) > 0.0);
#endif
}

// What is seen is cut by whole pixels. So the cap overlaps the last pixel of each front face that crosses the plane.
void sectionCount(inout Surface s) {
  float share = -beyond(s) / max(perPixel(s), 1e-30);
  s.alpha = s.front && v_normal.x != 0.0 ? share : 1.0;
  capped = plane;
  // The pointer's one pixel has no samples to share out.
  if (s.alpha <= 0.0) discard;
}

// Slides a back face's fragment along its line of sight into the plane.
void sectionCap(inout Surface s) {
  float facing = dot(plane.xyz, s.view);
  // From behind, a cap is inside its solid.
  if (facing <= 0.0 && s.alpha >= 1.0) discard;
  capped = plane;
  s.fromOrigin -= s.view * dot(plane, vec4(s.fromOrigin, 1)) / facing;
  s.position = s.fromOrigin + u_origin;
  s.depth = dot(s.fromOrigin - u_eyeFromOrigin, forward);
  s.normal = plane.xyz * sign(facing);
  s.color = s.base = capColor.rgb;
  s.alpha *= capColor.a;
#ifdef PASS_sectionCap
  // Faces are cut by whole pixels, so they stick out of the plane a little. The cap must cover that.
  float lead = 2.0 * pixelSize(s.depth) / max(abs(facing), 0.15);
  vec4 projected = u_viewProjection * vec4(s.fromOrigin + s.view * lead, 1);
  gl_FragDepth = projected.z / projected.w / 2.0 + 0.5;
#endif
}
