// A rectangle on each face of the cut, around a solid's section. The ordinary stage gives it its part's colour.
void main() {
  // src/features/section/cap-draws.ts has written these.
  int cap = int(u_draw.w) + gl_InstanceID * 6;
  vec4 rect = dataTexel(cap);
  vec4 uv = dataTexel(cap + 2);
  a_uv0 = uv.xy;
  a_uv1 = uv.zw;
  a_color = dataTexel(cap + 3);
  instanceId = gl_InstanceID * int(d_copies);
  meshMain();

  int face = gl_VertexID / 6;
  vec2 corner = vec2(ivec2(22, 52) >> gl_VertexID % 6 & 1);
  vec2 span = face == 0 ? rect.yw : -rect.wy;
  vec3 normal = c_normal(face);
  Surface s = surfaceAt(c_hinge + c_axis * (rect.x + rect.z) / 2.0 + c_along(face) * (span.x + span.y) / 2.0, normal, vec2(0));
  // It leaves room for the outer half of its outline.
  float margin = (dataTexel(cap + 5).x * pixelRatio / 2.0 + 1.5) * pixelSize(max(s.depth, u_near)) / max(abs(dot(normal, s.view)), 0.3);
  vec2 place = mix(vec2(rect.x, span.x) - margin, vec2(rect.z, span.y) + margin, corner);
  place.y = max(place.y, 0.0);
  v_position = v_onFace = c_hinge + c_axis * place.x + c_along(face) * place.y;
  v_normal = normal;
  v_tangent = vec4(place.x, place.y, 0, 0);
  // From behind, a cap is inside its solid.
  bool isSeen = seesFace(face) || (c_angle == 180.0 && v_tint.a * mix(1.0, v_color.a, m_blends) < 1.0);
  gl_Position = isSeen ? u_viewProjection * vec4(v_position, 1) : vec4(2, 2, 2, 1);

  // Faces are cut by whole pixels, so they stick out of the plane a little, and the cap must stand out further.
  // Its depth comes from the plane's equation, since rounded corners would upset which of two caps is in front.
  float lead = (1.5 + dataTexel(cap + 1).z) * (seesFace(face) ? 1.0 : -1.0);
  vec4 plane = vec4(normal, -dot(normal, c_hinge));
  plane -= lead * pixelSize(1.0) * (u_perspective > 0.0 ? vec4(forward, -dot(forward, u_eyeFromOrigin)) : vec4(0, 0, 0, 1));
  plane *= inverse(u_viewProjection);
  // A cap has no finish, which leaves a flat varying free.
  v_finish = vec4(-plane.xyw / plane.z, cap * 2 + face);
}
