// Works out a noisy shadow mask: from the picture's own depths and one shadow map, or with REFINED, from many lights.

// Steps past the fourth go beyond the reach of creases, only to learn what the blockers there are like.
#ifdef REFINED
const int STEPS = 6;
// How far the lights that have been gathered take over, and in how many directions blockers are looked for.
uniform vec4 u_progress;
#define SIDES u_progress.y
#else
const int STEPS = 4;
#define SIDES 4.0
#endif

// The sine of the angle from the normal toward `tangent`, in which equal steps hide equal shares of the light.
float sineToward(vec3 offset, vec3 normal, vec3 tangent) {
  return dot(offset, normal) > 0.0 ? dot(normalize(offset), tangent) : 1.0;
}

vec3 albedoAt(ivec2 texel) {
  return toLinear(texelFetch(u_albedos, texel, 0).rgb);
}

// What a point's blockers have: their albedo, and with REFINED, their radiance. Each ends with its weight.
mat2x4 blockerAt(ivec2 texel, Point p);

// Horizon-based occlusion. Returns the share of the sky that is hidden, and the weighted sum of what hides it.
float findCreases(Point p, out mat2x4 blockers) {
  vec3 right = clipStep(0);
  vec3 up = clipStep(1);
  float texelSize = length(up) * 2.0 / u_shadeGrid.y * (u_perspective > 0.0 ? p.depth : 1.0);
  float reach = clamp(u_ranges.z / texelSize, 2.0, 0.25 * u_shadeGrid.y);
  blockers = mat2x4(vec4(albedoAt(ivec2(gl_FragCoord.xy)), 1) * 1e-3, vec4(0));
  vec2 total = vec2(0);

  for (float side = 0.0; side < SIDES; side++) {
    float angle = (side + (phase() + 0.5) / 9.0) * TURN / SIDES;
    float stagger = fract((phase() * 4.0 + 0.5) / 9.0 + side * 0.382);
    vec2 way = vec2(cos(angle), sin(angle));
    vec3 axis = normalize(cross(p.view, normalize(right) * way.x + normalize(up) * way.y));
    vec3 normal = p.normal - axis * dot(p.normal, axis);
    float weight = length(normal);
    normal /= max(weight, 1e-6);
    vec3 tangent = cross(axis, normal);
    // Seen head-on, a slice stands for a wedge that widens toward the horizon.
    float widening = dot(normal, p.view) * dot(normal, p.view);
    // The most that any one blocker hides, and that any near one does.
    vec2 most = vec2(0);
    ivec2 blocker;
    for (int step = 0; step < STEPS; step++) {
      float along = (float(step) + stagger) / 4.0;
      float span = 1.2 + reach * along * along * along;
      ivec2 texel = ivec2(clamp(gl_FragCoord.xy + way * span, vec2(0), u_shadeGrid.xy));
      float drawn = texelFetch(u_depths, texel, 0).r;
      vec3 front = positionAt(texel, eyeDepth(drawn)) - p.position;
      if (drawn == 1.0 || dot(front, p.face) < 0.05 * length(front) + 0.2 * texelSize) continue;
      // Nothing is taken as much thicker than it is far to the side, so a thing well in front throws no halo.
      vec3 back = front - p.view * (span * 2.0 + reach * 0.25) * texelSize;
      vec2 sines = vec2(sineToward(front, normal, tangent), sineToward(back, normal, tangent));
      sines *= mix(vec2(1), abs(sines), widening);
      float hidden = sines.y - sines.x;
      if (hidden > most.x) blocker = texel;
      most = max(most, hidden * vec2(1, sat(4.0 - 4.0 * along * along)));
    }
    if (most.x > 0.0) blockers += blockerAt(blocker, p) * most.x * weight;
    total += vec2(most.y, 1) * weight;
  }
  blockers /= total.y;
  return min(total.x / total.y, 0.9);
}

#ifdef REFINED
// The sums that gather.frag.glsl describes.
uniform sampler2D u_hidden, u_offered, u_gloss, u_rest;
uniform sampler2D u_openness;

// The light on a texel's surface, as the radiance that it gives to white.
struct Light {
  vec3 offered;
  vec3 direct;
  float hidden;
  // What the blockers send, if they have the albedo that was given.
  vec3 bounced;
};

Light lightAt(ivec2 texel, vec3 albedo) {
  vec4 offered = texelFetch(u_offered, texel, 0) + 1e-4;
  vec4 hidden = texelFetch(u_hidden, texel, 0);
  vec3 open = texelFetch(u_rest, texel, 0).rgb / max(hidden.a, 1e-4);
  vec3 direct = max(offered.rgb - hidden.rgb, 0.0) / offered.a;
  float share = sat(hidden.a / offered.a);
  return Light(offered.rgb / offered.a, direct, share, bounced(albedo, share, open, direct));
}

mat2x4 blockerAt(ivec2 texel, Point p) {
  vec3 albedo = albedoAt(texel);
  Light light = lightAt(texel, albedo);
  vec3 toward = normalize(p.position - positionAt(texel, eyeDepth(texelFetch(u_depths, texel, 0).r)));
  // The side that the camera sees may not be the one that the point does.
  float faces = smoothstep(-0.1, 0.2, dot(fromOctahedron(texelFetch(u_normals, texel, 0).xy), toward));
  return mat2x4(albedo, 1, vec4(albedo * (light.direct + light.hidden * light.bounced), 1) * faces);
}

// Each share is a ratio of two sums over the same lights, so it is exactly 1 wherever nothing is in the way.
void refine(inout Shade shade, Point p, vec3 albedo, vec4 seen) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  Light light = lightAt(texel, albedo);
  vec4 gloss = texelFetch(u_gloss, texel, 0);
  // Blockers that are in the picture have their own light known. For the others it is estimated.
  vec3 back = mix(light.bounced, seen.rgb / max(seen.a, 1e-4), sat(seen.a / max(light.hidden, 1e-4)));
  float weight = u_progress.x * coverage(p) * openShare(u_openness);
  shade.matt = mix(shade.matt, (light.direct + light.hidden * back) / light.offered, weight);
  shade.gloss = mix(shade.gloss, 1.0 + (gloss.z * luminance(back) - gloss.x) / (gloss.y + 1e-4), weight);
  shade.key = mix(shade.key, 1.0 - texelFetch(u_rest, texel, 0).a / max(gloss.w, 1.0), u_progress.x * coverage(p));
}
#else
mat2x4 blockerAt(ivec2 texel, Point p) {
  return mat2x4(albedoAt(texel), 1, vec4(0));
}
#endif

void main() {
  Point p;
  o_color = vec4(UNSHADED);
  o_depth = vec4(1);
  if (!findPoint(p)) return;
  mat2x4 blockers;
  float hidden = findCreases(p, blockers);
  vec3 albedo = blockers[0].rgb / blockers[0].a;
  Shade shade = quickShade(p, hidden, albedo);
#ifdef REFINED
  refine(shade, p, albedo, blockers[1]);
#endif
  // Linear, so that the blur keeps the mean.
  o_color = vec4(shade.matt, shade.gloss) * 127.0 / 255.0;
  float code = round(encodeDepth(p.depth) * 65534.0);
  // The last number says how far the key light's share means anything: not at all on a face that is turned away.
  o_depth = vec4(vec2(floor(code / 256.0), mod(code, 256.0)) / 255.0, shade.key, smoothstep(0.0, 0.15, dot(p.face, u_main[0].xyz)));
}
