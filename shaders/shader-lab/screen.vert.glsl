// Runs a Unity vertex program on the quad of Graphics.Blit(), or on URP's one large triangle.
void main() {
  vec2 corner = vec2(22 >> gl_VertexID & 1, 52 >> gl_VertexID & 1);
  LabVertex v = LabVertex(vec3(corner, 0), vec3(0, 0, -1), vec4(1, 0, 0, -1), vec4(1), corner, corner, mat4(1), mat4(1), 1.0, int(u_draw.x));
  vec4 clip = labVertex(v);
  gl_Position = vec4(clip.x, -clip.y, 0, clip.w);
}
