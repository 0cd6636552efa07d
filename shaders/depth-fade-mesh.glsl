// Measured as `s.fromOrigin` is.
uniform vec3 origin;
uniform bool byDistance;
// Slope and offset.
uniform vec2 ramp;
uniform bool darken;
uniform vec4 fadeColor;

void alpha(inout Surface s) {
  float d = byDistance ? distance(s.fromOrigin, origin) : s.depth;
  float f = 1.0 - clamp(ramp.x * d + ramp.y, 0.0, 1.0);
  if (darken) s.color *= f;
  // What the surface gives up, the fog takes.
  float fog = (1.0 - f) * fadeColor.a;
  s.alpha *= f + fog;
  float share = fog > 0.0 ? fog / (f + fog) : 0.0;
  s.color *= 1.0 - share;
#ifdef EMISSION
  // Fog hides light, and gives off none.
  emission *= 1.0 - share;
#else
  s.color += fadeColor.rgb * share;
#endif
}
