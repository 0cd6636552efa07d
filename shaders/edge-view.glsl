uniform vec4 lineColor;
uniform float lineWidth;

// A line that is thinner than a pixel is drawn one pixel wide, and fainter.
float strength() {
  return lineColor.a * min(lineWidth * pixelRatio, 1.0);
}

// A line along an edge of the mesh. Its rectangle's ends are in `v_finish`, and `v_tangent` says if it is a hidden line.
void edge(inout Surface s) {
  vec2 run = v_finish.zw - v_finish.xy;
  vec2 here = pixel() - v_finish.xy;
  float radius = lineWidth * pixelRatio / 2.0;
  // Its ends are round, so that lines join at any angle.
  if (distance(here, run * sat(dot(here, run) / max(dot(run, run), 1e-9))) > max(radius, 0.5) + 0.5) discard;
  s.color = s.base = lineColor.rgb;
  s.normal = s.view;
  // A ghost is known mostly by its lines, so they fade more slowly than it does.
  s.alpha = min(s.alpha * 2.0, 1.0) * strength() * (v_tangent.x > 0.5 ? 0.22 : 1.0);
}

vec3 partAt(vec2 offset) {
  return texelFetch(u_picture, ivec2(clamp(pixel() + offset, vec2(0), resolution - 1.0)), 0).rgb;
}

// The plane of the part that is seen this far away: how its depth changes with x and y, and its depth at this pixel.
vec3 planeAt(vec2 offset) {
  vec3 part = partAt(offset);
  float depth = layerDepth(offset);
  vec2 slope = vec2(1);
  for (int at = 0; at < 4; at++) {
    vec2 next = vec2(1 - at % 2, at % 2) * (at < 2 ? 1.0 : -1.0);
    float change = (layerDepth(offset + next) - depth) * (next.x + next.y);
    if (partAt(offset + next) == part && abs(change) < abs(slope[at % 2])) slope[at % 2] = change;
  }
  return vec3(slope, depth - dot(slope, offset));
}

// A line where one part runs into another, which is where their planes have the same depth.
void seam(inout Surface s) {
#ifdef PASS_seam
  vec3 part = partAt(vec2(0));
  // A `discard` only marks the fragment, which runs on.
  if (part == vec3(0)) {
    discard;
    return;
  }
  float radius = max(lineWidth * pixelRatio, 1.0) / 2.0;
  float depth = eyeDepth(layerDepth(vec2(0)));
  // How much the depth buffer changes over a pixel's width.
  float unitSlope = pixelSize(depth) / (u_far - u_near) * (u_perspective > 0.0 ? u_near * u_far / (depth * depth) : 1.0);
  float away = 1e3;
  for (int at = 0; at < 8; at++) {
    vec2 offset = round(vec2(cos(float(at) * 0.7854), sin(float(at) * 0.7854)) * ceil(radius + 0.5));
    vec3 other = partAt(offset);
    if (other == part || other == vec3(0)) continue;
    vec3 gap = planeAt(offset) - planeAt(vec2(0));
    float fold = length(gap.xy);
    // Faces in one plane have no seam, and those seen edge-on have a silhouette.
    bool crosses = gap.z * (gap.z + dot(gap.xy, offset)) < 0.04 * fold * fold;
    if (crosses && fold > 0.05 * unitSlope && fold < 12.0 * unitSlope) away = min(away, abs(gap.z) / fold);
  }
  s.color = lineColor.rgb;
  s.alpha = sat(radius + 0.5 - away) * strength();
  if (s.alpha <= 0.0) discard;
  // It stays behind the lines along edges, where those are the same.
  gl_FragDepth = layerDepth(vec2(0)) - (1.0 + radius * 2.0) * unitSlope;
#endif
}
