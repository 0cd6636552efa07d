#ifdef DISCARD
// Leaves out a fragment whose alpha this pass does not draw.
void testAlpha(float alpha) {
  if (alpha < p_leastAlpha || alpha >= p_alphaBelow || u_output == 3 && alpha <= dither()) p_isDiscarded = true;
}
#endif

#ifdef NEAREST
// Leaves out a fragment that lies behind the surface in `u_layer`.
void testNearest(int record) {
  float slack = fwidth(gl_FragCoord.z) + 1e-6;
  if (p_onlyNearest > 1.0) {
    // The layer has the depth at the pixel's middle, which an antialiased `gl_FragCoord.z` need not be.
    vec4 clip = u_viewProjection * vec4(v_position, 1);
    float rank = dataTexel(int(dataTexel(record).x) + 5).w;
    if ((clip.z / clip.w - rank * RANK_BIAS) / 2.0 + 0.5 > layerDepth(vec2(0)) + slack / 8.0 + 1e-6) p_isDiscarded = true;
  } else if (p_onlyNearest > 0.0) {
    // The four corners make room for samples that another surface covers at an edge.
    float nearest = max(max(layerDepth(vec2(1)), layerDepth(vec2(-1))), max(layerDepth(vec2(1, -1)), layerDepth(vec2(-1, 1))));
    if (gl_FragCoord.z > max(nearest, layerDepth(vec2(0))) + slack) p_isDiscarded = true;
  }
}
#endif

// Whether a fragment's light is needed. A later hook may take the derivative of a discarded one's colour.
#ifdef LATE_DERIVATIVES
#define isShown (u_output == 0)
#else
#define isShown (u_output == 0 && !p_isDiscarded)
#endif

void main() {
#ifdef PEEL
  peel();
#endif
  // Items with a style have a negative address here, which spares the others a look-up.
  int record = int(abs(v_emissive.w));
  float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef PROJECT
  uvSets = projectUv(v_uv.xyz, side).xyxy;
#else
  uvSets = v_uv;
#endif

  Surface s = surfaceAt(v_onFace, quickUnit(v_normal), uv_baseMap);
  s.front = gl_FrontFacing;
  positionDx = dFdx(v_position);
  positionDy = dFdy(v_position);
  if (s.normal == vec3(0)) s.normal = d_hasFaces > 0.0 ? unit(faceNormal()) * side : s.view;
  frontNormal = s.normal;
  s.normal *= side;

  uvShift = -s.uv;
  runUv(s, record);
  uvShift += s.uv;

  vec4 base = readMaterial(s, side);
#if defined HAS_HOOKS || defined UNLIT
  const bool isInSrgb = true;
#else
  // Tints and styles work in sRGB. Without them, the light takes the material's colour as it is.
  bool isInSrgb = v_tint.rgb != vec3(1) || v_emissive.w < 0.0 || u_output != 0;
#endif
  if (isInSrgb) {
    s.color = toSrgb(base.rgb) * v_tint.rgb;
    if (v_emissive.w < 0.0) applyStyle(s, int(dataTexel(record).w));
  }
  s.base = s.color;
  s.alpha = mix(1.0, base.a, m_blends) * v_tint.a;
#ifdef DISCARD
  if (base.a < m_alphaCutoff) p_isDiscarded = true;
#endif
#ifdef NEAREST
  testNearest(record);
#endif

#ifdef PASS
  runPass(s, record);
#else
  runColor(s, record);
  s.base = s.color;
#endif
#if defined DISCARD && !defined LATE_HOOKS
  testAlpha(s.alpha);
#endif

#ifndef UNLIT
  normalSlopes = mat2x3(dFdx(frontNormal), dFdy(frontNormal));
  facingSpread = fwidth(dot(frontNormal, s.view));
#ifdef READ_LAYERS
  if (u_output == 0) readLayers();
#endif
#if defined SHADOWS && defined PBR
  Surface faded = s;
  if (u_output == 0) runAlpha(faded, record);
  if (isShown) readShade(s, faded.alpha);
#endif
  if (isShown) {
    vec3 albedo = sat(base.rgb);
    if (isInSrgb) albedo = toLinear(sat(s.color));
    s.color = toSrgb(light(s, albedo));
  }
#endif
#ifdef EMISSION
  keepEmission(s);
#endif
  runGlow(s, record);
  s.color = sat(s.color);
  runAlpha(s, record);
#if defined DISCARD && defined LATE_HOOKS
  testAlpha(s.alpha);
#endif

  o_color = u_output == 2 ? packBytes(uint(record)) : vec4(sat(s.color), 1) * sat(s.alpha);
#ifdef TRANSMISSION
  if (isShown) o_color = throughGlass(s, record);
#endif
#ifdef EMISSION
  o_color = packEmission(s);
#endif
  o_depth = packBytes(floatBitsToUint(s.depth));
#ifdef SHADOWS
  if (u_output == 4) writeSurface(s, frontNormal * side, faceNormal());
#endif
}
