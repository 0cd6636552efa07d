// A point's shade, from the share of its sky that is hidden and from one shadow map.
uniform sampler2D u_mainMap;
// The main light: its direction and spread; its map's x axis, and whether it is the key light; and if it is a part of
// the surroundings instead, the light that it gives to a surface that faces it, over the light of the rest.
uniform vec4 u_main[3];

struct Shade {
  vec3 matt;
  float gloss;
  float key;
};

// What blockers of this albedo send back, over all bounces. One that hides a little of a point's sky stands in the
// open, where it would send `open`, but has half its own sky hidden by the point's surface. One that hides most is in a
// pit with the point, and gets the same `direct` light.
vec3 bounced(vec3 albedo, float hidden, vec3 open, vec3 direct) {
  return albedo * (0.5 * (1.0 - hidden) * open + hidden * direct) / max(1.0 - albedo * (0.5 * (1.0 - hidden) + hidden * hidden), 0.05);
}

Shade quickShade(Point p, float hidden, vec3 albedo) {
  float facing = max(dot(p.normal, u_main[0].xyz), 0.0);
  float lit = 1.0;
  if (u_main[1].w + u_main[2].x > 0.0) {
    float weight = smoothstep(0.0, 0.15, dot(p.face, u_main[0].xyz)) * coverage(p);
    if (weight > 0.0) lit -= weight * hiddenShare(u_mainMap, u_main[0], u_main[1].xyz, p, 0.0, 4);
  }
  float direct = mix(1.0 - hidden, lit, facing * u_main[2].x / (facing * u_main[2].x + 1.0));
  vec3 matt = direct + hidden * bounced(albedo, hidden, vec3(1), vec3(direct));
  return Shade(matt, luminance(matt), u_main[1].w > 0.0 ? lit : 1.0);
}
