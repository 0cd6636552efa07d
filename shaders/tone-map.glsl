// The Khronos PBR Neutral curve: it takes off the 4% that every surface reflects and rolls highlights off toward white.
vec3 toneMap(vec3 c) {
  float low = min(min(c.r, min(c.g, c.b)), 0.08);
  c -= low - low * low / 0.16;
  float peak = max(c.r, max(c.g, c.b));
  if (peak <= 0.76) return c;
  float rolled = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3(rolled), c * rolled / peak, 1.0 / (0.15 * (peak - rolled) + 1.0));
}
