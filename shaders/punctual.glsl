// KHR_lights_punctual. src/features/materials/lights.ts writes three rows for each lamp: its place and 1 / its range
// (negative for a directional one); its +z axis and its cone's scale; its colour and its cone's offset.
uniform vec4 u_lamps[96];
uniform int u_lampCount;

// What a lamp casts on a surface that faces it, and the way to it.
vec3 lampLight(int lamp, out vec3 l) {
  vec4 place = u_lamps[lamp * 3];
  vec4 axis = u_lamps[lamp * 3 + 1];
  vec4 color = u_lamps[lamp * 3 + 2];
  l = axis.xyz;
  if (place.w < 0.0) return color.rgb;
  vec3 way = place.xyz - v_position;
  float squared = max(dot(way, way), 1e-20);
  l = way * inversesqrt(squared);
  float spent = squared * place.w * place.w;
  float cone = sat(dot(axis.xyz, l) * axis.w + color.w);
  return color.rgb * (sat(1.0 - spent * spent) * cone * cone / squared);
}

vec3 mattLamps(vec3 n) {
  vec3 sum = vec3(0);
  for (int lamp = 0; lamp < u_lampCount; lamp++) {
    vec3 l;
    vec3 light = lampLight(lamp, l);
    sum += light * max(dot(n, l), 0.0);
  }
  return sum / 3.1415927;
}

// GGX with Smith's masking, scaled to return all light: `reflectance` takes its share afterwards.
vec3 glossLamps(vec3 n, vec3 v, float alpha) {
  // A mirror would show a point in no pixel.
  alpha = max(alpha, 0.003);
  float squared = alpha * alpha;
  float facing = facingOf(n, v);
  vec3 sum = vec3(0);
  for (int lamp = 0; lamp < u_lampCount; lamp++) {
    vec3 l;
    vec3 light = lampLight(lamp, l);
    float lit = max(dot(n, l), 0.0);
    vec3 off = cross(n, unit(l + v));
    float peak = mix(squared, 1.0, dot(off, off));
    float masking = lit * sqrt(mix(facing * facing, 1.0, squared)) + facing * sqrt(mix(lit * lit, 1.0, squared));
    sum += light * (lit * squared / (peak * peak * masking));
  }
  return sum / (6.2831853 * singleBounce(facing, alpha));
}
