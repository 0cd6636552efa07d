// An octagon on the floor. These are its middle in clip space, and the steps from there to its edge along x and z.
uniform vec4 u_floor[3];
out vec2 v_onFloor;

void main() {
  float angle = float(gl_VertexID / 3 + gl_VertexID % 3) * 0.7853982;
  vec2 corner = gl_VertexID % 3 == 0 ? vec2(0) : vec2(cos(angle), sin(angle));
  v_onFloor = corner * 0.5 + 0.5;
  gl_Position = u_floor[0] + u_floor[1] * corner.x + u_floor[2] * corner.y;
  // It may reach past the near and far planes, which are fitted to the content.
  gl_Position.z = 0.0;
}
