// A step to the camera's right, or up, that changes the same clip coordinate by 1.
vec3 clipStep(int axis) {
  vec3 row = vec3(u_viewProjection[0][axis], u_viewProjection[1][axis], u_viewProjection[2][axis]);
  row -= forward * dot(row, forward);
  return row / dot(row, row);
}

// The point at this depth behind a place in the picture, which runs from 0 to 1 across and up.
vec3 unproject(vec2 place, float depth) {
  vec4 clip = u_viewProjection * vec4(u_eyeFromOrigin, 1) + u_viewProjection * vec4(forward, 0) * depth;
  vec2 aside = (place * 2.0 - 1.0) * clip.w - clip.xy;
  return u_eyeFromOrigin + forward * depth + clipStep(0) * aside.x + clipStep(1) * aside.y;
}
