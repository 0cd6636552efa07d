// The shadow on an unseen floor. BANDS sorts a map of the content's underside by height, SPREAD finds the shadow from
// that, and otherwise it is laid on the floor.
uniform sampler2D u_source;
// The height that the map reaches, in widths of the content; that width, as a share of the floor's side; the strength.
uniform vec4 u_content;
// The side of the shadow's texture, in texels.
uniform vec4 u_side;

const float DARKEST = 0.56;
// In widths of the content.
const vec4 HEIGHTS = vec4(0, 0.06, 0.25, 0.9);
// Light gets under what is high up from the sides.
const vec4 WEIGHTS = vec4(1, 0.9, 0.65, 0.45);

#ifdef BANDS
// Each channel has what lies near one of the heights, so that mipmaps can average it.
void main() {
  o_color = vec4(0);
  for (int corner = 0; corner < 4; corner++) {
    float depth = texelFetch(u_source, ivec2(gl_FragCoord.xy) * 2 + ivec2(corner & 1, corner >> 1), 0).r;
    vec3 past = sat((depth * u_content.x - HEIGHTS.xyz) / (HEIGHTS.yzw - HEIGHTS.xyz));
    if (depth < 1.0) o_color += (vec4(1, past) - vec4(past, 0)) / 4.0;
  }
}
#elif defined SPREAD
// The share of a shadow that falls beyond this radius, if it is spread over about `spread`.
vec4 beyond(float radius, vec4 spread) {
  vec4 outside = spread * spread / (radius * radius + spread * spread);
  return outside * outside;
}

// Each piece of the underside spreads its shadow the wider, the higher it is: once tightly, as from a light overhead,
// and once widely, as from the whole sky. The sum is taken ring by ring, each from a mipmap as coarse as it is wide.
void main() {
  vec2 place = gl_FragCoord.xy / u_side.x;
  float edge = 1.0 - smoothstep(0.3, 0.46, distance(place, vec2(0.5)));
  vec4 tight = 0.022 + HEIGHTS * 0.3;
  vec4 wide = min(0.07, 0.025 + u_content.x * 0.12) + HEIGHTS * 0.65;
  vec4 left = vec4(1);
  float hidden = 0.0;
  float radius = 0.012;
  for (int ring = 0; ring < 6 && edge > 0.0; ring++) {
    vec4 next = (beyond(radius * 1.5, tight) + beyond(radius * 1.5, wide)) / 2.0;
    float span = radius * u_content.y;
    vec4 mean = vec4(0);
    for (int tap = 0; tap < 6; tap++) {
      float angle = (float(tap) + float(ring) * 0.38) * 1.0472;
      mean += textureLod(u_source, place + vec2(cos(angle), sin(angle)) * span, log2(span * u_side.x) + 0.2) / 6.0;
    }
    hidden += dot(mean * WEIGHTS, left - next);
    left = next;
    radius *= 2.1;
  }
  // The eye looks for a shadow under even a thin leg, so faint ones are deepened. The faintest would only be a haze.
  hidden = max(1.0 - (1.0 - hidden) * (1.0 - hidden) - 0.015, 0.0);
  // The root keeps the faint outskirts free of bands.
  o_color = vec4(sqrt(hidden * edge));
}
#else
in vec2 v_onFloor;

void main() {
  float shadow = texture(u_source, v_onFloor).r;
  // It ends softly before the edge of the picture can cut it off.
  vec2 margin = smoothstep(0.0, 0.11 * min(resolution.x, resolution.y), min(pixel(), resolution - pixel()));
  shadow *= shadow * margin.x * margin.y * DARKEST * u_content.z;
  if (shadow < 0.002) discard;
  o_color = vec4(0, 0, 0, shadow + (dither() - 0.5) / 255.0);
}
#endif
