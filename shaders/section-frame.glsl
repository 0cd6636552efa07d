// Where the cut whose caps are being drawn is: two faces that meet at a hinge.
uniform vec4 u_cut[6];
#define c_hinge u_cut[0].xyz
#define c_angle u_cut[0].w
#define c_axis u_cut[1].xyz
#define c_normal(face) u_cut[2 + (face) * 2].xyz
#define c_along(face) u_cut[3 + (face) * 2].xyz

// Whether the camera is on the side of a face that is removed.
bool seesFace(int face) {
  return dot(c_normal(face), u_perspective > 0.0 ? u_eyeFromOrigin - c_hinge : -forward) > 0.0;
}
