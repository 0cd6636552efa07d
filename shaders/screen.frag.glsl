// A pass over the whole picture. The surface starts as what has been drawn so far, if the pass reads that.
void main() {
  Surface s = surfaceAt(u_eyeFromOrigin + forward, -forward, pixel() / resolution);
  vec4 drawn = picture(s.uv);
  s.color = s.base = drawn.rgb;
  s.alpha = drawn.a;
  runPass(s, int(u_draw.x));
  o_color = vec4(sat(s.color), 1) * sat(s.alpha);
}
