// A dashed line with an arrowhead. Its halo of the opposite shade keeps it legible on any part and any page.
precision highp float;
in vec3 v_place;
uniform float u_opacity;
uniform float u_isLight;
out vec4 color;

// In CSS pixels.
const float HALF_WIDTH = 0.9;
const float HALO = 1.25;
const float DASH = 6.0;
const float PERIOD = 10.0;
const vec2 HEAD = vec2(12, 5);
const float INK = 0.1;

void main() {
  float along = v_place.x;
  float across = abs(v_place.y);
  // Signed distances from the head and from the dashes.
  vec2 size = HEAD * min(v_place.z / HEAD.x, 1.0);
  float head = max(along - size.x, dot(vec2(along, across), normalize(vec2(-size.y, size.x))));
  float dash = abs(mod(along - size.x - (DASH - PERIOD) / 2.0, PERIOD) - PERIOD / 2.0) - DASH / 2.0;
  float line = max(max(dash, across - HALF_WIDTH), max(size.x - along, along - v_place.z));
  float away = min(head, line);
  float pixel = length(vec2(dFdx(v_place.y), dFdy(v_place.y)));
  float ink = clamp(0.5 - away / pixel, 0.0, 1.0);
  float cover = max(ink, 0.8 * clamp(0.5 - (away - HALO) / pixel, 0.0, 1.0));
  float shade = mix(cover - ink * (1.0 - INK), ink, u_isLight);
  color = vec4(vec3(shade), cover) * u_opacity;
}
