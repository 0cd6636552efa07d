// A triangle that closes a hole, in the axes of its part.
void main() {
  instanceId = gl_InstanceID;
  a_position = dataTexel(int(u_draw.w) + gl_InstanceID / int(d_copies) * 3 + gl_VertexID).xyz;
  meshMain();
}
