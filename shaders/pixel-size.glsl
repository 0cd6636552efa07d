// How much of the world a device pixel spans, at this depth.
float pixelSize(float depth) {
  float rise = length(vec3(u_viewProjection[0].y, u_viewProjection[1].y, u_viewProjection[2].y));
  return 2.0 / (resolution.y * rise) * (u_perspective > 0.0 ? depth : 1.0);
}
