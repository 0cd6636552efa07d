layout(location = 2) out vec4 o_third;
layout(location = 3) out vec4 o_fourth;

// Counts a face that lies behind the cut, in the channel that its item's record gives.
void main() {
  vec3 fromHinge = v_position - c_hinge;
  bvec2 isBeyond = greaterThan(vec2(dot(fromHinge, c_normal(0)), dot(fromHinge, c_normal(1))), vec2(4e-5 * (abs(u_far) + abs(u_near))));
  // A line of sight meets just one face from the front. With only one in view, the other has no say.
  bool isBefore = seesFace(0) != seesFace(1) ? (seesFace(0) ? isBeyond.x : isBeyond.y) : c_angle > 180.0 ? any(isBeyond) : all(isBeyond);
  if (isBefore) discard;

  int counter = int(slotOf(int(abs(v_emissive.w)), int(d_owner)).w);
  ivec4 channels = ivec4(0, 1, 2, 3);
  o_color = vec4(equal(channels, ivec4(counter))) / 255.0;
  o_depth = vec4(equal(channels + 4, ivec4(counter))) / 255.0;
  o_third = vec4(equal(channels + 8, ivec4(counter))) / 255.0;
  o_fourth = vec4(equal(channels + 12, ivec4(counter))) / 255.0;
}
