uniform vec4 occlusionColor;
// solid, rim, outline, hatch
uniform int xrayStyle;

// How much of a ring of 12 samples, 2.5 CSS pixels around this fragment, lies off the silhouette.
float edge() {
  float outside = 0.0;
  for (float turn = 0.0; turn < 6.2; turn += 0.5236) {
    outside += step(1.0, layerDepth(vec2(cos(turn), sin(turn)) * 2.5 * pixelRatio));
  }
  return min(outside / 2.5, 1.0);
}

void hidden(inout Surface s) {
  // The pointer and the layer take the whole silhouette, whatever its style.
  if (u_output != 0) return;
  float strength = 1.0;
  if (xrayStyle == 1) strength = mix(0.12, 1.0, smoothstep(0.0, 0.85, 1.0 - dot(s.normal, s.view)));
  if (xrayStyle == 2) strength = edge();
  if (xrayStyle == 3) {
    // Diagonal stripes, 4 CSS pixels of every 10.
    float across = abs(mod((pixel().x - pixel().y) / pixelRatio, 10.0) - 5.0);
    strength = max(clamp((2.0 - across) * pixelRatio + 0.5, 0.0, 1.0), edge());
  }
  s.color = occlusionColor.rgb;
  s.alpha *= occlusionColor.a * strength;
}
