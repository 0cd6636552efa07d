uniform sampler2D u_counters0, u_counters1, u_counters2, u_counters3;

// Between hatch lines, in CSS pixels.
const float HATCH_SPACING = 6.0;

// 1 if the line of sight this many pixels away meets the cut inside the solid.
float isInside(vec2 offset, int counter, bool byParity) {
  ivec2 at = ivec2(clamp(pixel() + offset, vec2(0), resolution - 1.0));
  vec4 counters = counter < 4 ? texelFetch(u_counters0, at, 0) : counter < 8 ? texelFetch(u_counters1, at, 0) :
    counter < 12 ? texelFetch(u_counters2, at, 0) : texelFetch(u_counters3, at, 0);
  int count = int(counters[counter & 3] * 255.0 + 0.5) - 128;
  return float((byParity ? count & 1 : count) != 0);
}

// How many pixels inside the section's outline this one is, up to a little over `reach` either way.
float inset(float reach, int counter, bool byParity) {
  float stride = max(reach / 2.0, 1.0);
  float here = isInside(vec2(0), counter, byParity);
  float sum = here;
  for (int at = 0; at < 4; at++) sum += isInside(vec2(at & 1, at >> 1) * 4.0 * stride - 2.0 * stride, counter, byParity);
  if (sum == here * 5.0 && (here > 0.0 || isInside(vec2(stride, 0), counter, byParity) + isInside(vec2(0, stride), counter, byParity) +
    isInside(vec2(-stride, 0), counter, byParity) + isInside(vec2(0, -stride), counter, byParity) == 0.0)) return here * 2e3 - 1e3;

  // The share of a disc of 21 pixels that is inside grows evenly with the distance from a straight outline.
  sum = 0.0;
  for (int at = 0; at < 25; at++) {
    vec2 offset = vec2(at % 5, at / 5) - 2.0;
    if (dot(offset, offset) < 6.0) sum += isInside(offset * stride, counter, byParity);
  }
  // A speck or a pinhole is a crack in the mesh, seen through.
  if (sum < 2.5 || sum > 18.5 + here * 2.0) return sum > 10.0 ? 1e3 : -1e3;
  float distance = (sum / 21.0 - 0.5) * 4.2 * stride;
  // That is untrue of a wall or a gap that is thinner than the disc.
  return here > 0.0 ? max(distance, 0.0) : min(distance, 0.0);
}

// How much of a pixel a line covers whose middle is this many pixels away.
float lineCover(float away, float width) {
  return sat(max(width, 1.0) / 2.0 + 0.5 - abs(away)) * min(width, 1.0);
}

// Fills a cap with `fill`, or if that is negative, with its part's colour.
void paintCap(inout Surface s, vec4 fill) {
  int cap = int(v_finish.w) >> 1;
  int face = int(v_finish.w) & 1;
  vec4 rect = dataTexel(cap);
  // Its counter, whether that goes by parity, its lead, and its style of hatching.
  vec4 settings = dataTexel(cap + 1);
  vec4 pen = dataTexel(cap + 4);
  // The width of its outline, and whether its part is lit.
  vec4 look = dataTexel(cap + 5);
  float width = look.x * pixelRatio;

  // The hatching runs on over the hinge.
  vec2 place = v_tangent.xy * vec2(1, face == 0 ? 1 : -1) - (rect.xy + rect.zw) / 2.0;
  float spacing = HATCH_SPACING * (1.0 + floor(settings.w / 2.0) / 4.0) * pixelRatio * pixelSize((u_near + u_far) / 2.0);
  float stripes = (place.x + place.y * (mod(settings.w, 2.0) * 2.0 - 1.0)) * 0.7071 / spacing;
  float perPixel = length(vec2(dFdx(stripes), dFdy(stripes)));
  float fromHinge = v_tangent.y / length(vec2(dFdx(v_tangent.y), dFdy(v_tangent.y)));

  s.normal = c_normal(face) * (seesFace(face) ? 1.0 : -1.0);
  gl_FragDepth = dot(v_finish.xyz, vec3(pixel() / resolution * 2.0 - 1.0, 1)) / 2.0 + 0.5;
  if (fill.a >= 0.0) s.color = fill.rgb;
  else if (look.y > 0.0) s.color *= min(0.84 + 0.2 * dot(s.normal, lightDirection), 1.0);
  s.alpha *= abs(fill.a);
  s.base = s.color;

  float inside = u_output == 0 ? inset(width / 2.0 + 0.5, int(settings.x), settings.y > 0.0) : isInside(vec2(0), int(settings.x), settings.y > 0.0) * 2e3 - 1e3;
  // With no outline, it still reaches over the last pixel of the faces that the cut has crossed.
  float cover = inside >= 0.0 ? 1.0 : sat(max(width / 2.0, 0.5) + 0.5 + inside);
  if (cover <= 0.0) discard;
  s.alpha *= cover;

  float line = inside < 0.0 ? min(width, 1.0) : lineCover(inside, width);
  if (c_angle != 180.0) line = max(line, lineCover(fromHinge, width));
  // Stripes that are seen too close together melt into a tone.
  float stripe = mix(lineCover((fract(stripes) - 0.5) / perPixel, 0.8 * pixelRatio), 0.15, smoothstep(0.25, 0.45, perPixel));
  if (settings.w >= 0.0) line = max(line, stripe * 0.6);
  vec3 ink = dot(s.color, vec3(0.3, 0.6, 0.1)) < 0.12 ? s.color + 0.35 : s.color * 0.3;
  s.color = pen.a > 0.0 ? mix(s.color, pen.rgb, line * pen.a) : mix(s.color, ink, line);
}
