// Darkens the creases and the overlaps of the part whose depths are in `u_layer`, as in a technical drawing.

// In pixels: half a line's width.
const float REACH = 2.0;

// The angle by which the surface bends between the two sides of this pixel.
float bend(float depth, vec2 along) {
  float run = length(along) * pixelSize(depth);
  float ahead = atan(eyeDepth(layerDepth(along)) - depth, run);
  float behind = atan(depth - eyeDepth(layerDepth(-along)), run);
  return abs(ahead - behind);
}

void main() {
  float stored = layerDepth(vec2(0));
  if (stored == 1.0) discard;
  float depth = eyeDepth(stored);
  float sharpest = max(bend(depth, vec2(REACH, 0)), bend(depth, vec2(0, REACH)));
  o_color = vec4(0.08, 0.09, 0.11, 1) * 0.7 * smoothstep(radians(20.0), radians(45.0), sharpest);
}
