// Measured as `s.fromOrigin` is.
uniform vec3 origin;
uniform bool byDistance;
// Slope and offset.
uniform vec2 ramp;
uniform bool darken;

void alpha(inout Surface s) {
  float d = byDistance ? distance(s.fromOrigin, origin) : s.depth;
  float f = 1.0 - clamp(ramp.x * d + ramp.y, 0.0, 1.0);
  s.alpha *= f;
  if (darken) s.color *= f;
}
