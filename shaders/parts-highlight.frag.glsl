// Lights the parts whose depths are in `u_layer`: a shaded fill, and a light and a dark line that show on any colour.
uniform vec4 u_highlight;

// Some of the part's own surface shows through the fill.
const float FILL_ALPHA = 0.82;
// From the upper left, in the picture's axes.
const vec3 KEY_LIGHT = vec3(-0.4, 0.55, 0.73);

// The share of eight points on a circle of this many CSS pixels that are on a part.
float coverage(float radius) {
  float sum = 0.0;
  for (int at = 0; at < 8; at++) {
    float angle = (float(at) + 0.5) * radians(45.0);
    sum += float(layerDepth(vec2(cos(angle), sin(angle)) * radius * pixelRatio) < 1.0);
  }
  return sum / 8.0;
}

// Toward whichever neighbour is on the same surface.
float slope(float depth, vec2 along) {
  float ahead = eyeDepth(layerDepth(along)) - depth;
  float behind = depth - eyeDepth(layerDepth(-along));
  return (abs(ahead) < abs(behind) ? ahead : behind) / pixelSize(depth);
}

vec4 over(vec4 top, vec4 below) {
  return top + below * (1.0 - top.a);
}

void main() {
  float stored = layerDepth(vec2(0));
  float far = coverage(2.5);
  if (stored == 1.0 && far == 0.0) discard;
  float near = coverage(1.0);

  vec4 lines = over(vec4(u_highlight.rgb * 0.45, 1) * sat(near * 3.0), vec4(0.85) * sat(far * 3.0));
  if (stored == 1.0) {
    o_color = lines;
    return;
  }
  float depth = eyeDepth(stored);
  float light = sat(dot(normalize(vec3(slope(depth, vec2(1, 0)), slope(depth, vec2(0, 1)), 1)), KEY_LIGHT));
  vec3 fill = mix(u_highlight.rgb * mix(0.55, 1.0, light), vec3(1), 0.3 * light * light);
  o_color = over(lines * sat((1.0 - near) * 1.5), vec4(fill, 1) * FILL_ALPHA * u_highlight.a);
}
