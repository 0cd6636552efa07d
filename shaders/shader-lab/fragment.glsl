// Runs a Unity fragment program. The generated code before this defines labFragment(), and macros of `color`:
// LAB_COVERAGE, how much of the picture it hides; LAB_LIGHT, what it adds; LAB_OUTPUT, what its blending needs; and
// LAB_EMISSION, what blooms.

// Set for the drawing that puts the page's colour behind a pass.
uniform int u_labFillsBackdrop;

#ifndef LAB_SCREEN
// A style's colour takes the place of the shader's shading too, so it gets some of its own.
void labApplyStyle(inout Surface s, int style) {
  vec3 own = s.color;
  applyStyle(s, style);
  float shading = 0.6 + 0.4 * max(dot(s.normal, lightDirection), 0.0);
  float share = dataTexel(style + 4).a;
  s.color -= (s.color - own * (1.0 - share)) * (1.0 - shading) * (1.0 - dataTexel(style + 3).y);
  s.color = toSrgb(toLinear(s.color) + s.emissive);
}
#endif

void main() {
#if defined LAB_LIT && defined SHADOWS
  if (u_output == 0) readShade(surfaceAt(v_onFace, v_normal, vec2(0)), 1.0);
#endif
  vec4 result = labFragment();
  // Direct3D writes 0 for what is not a number.
  result = mix(result, vec4(0), isnan(result));
  vec4 color = vec4(labToSrgb(sat(result.rgb)), sat(result.a));
#ifdef LAB_DEPTH
  vec3 ray = u_perspective > 0.0 ? (v_position - u_eyeFromOrigin) / dot(v_position - u_eyeFromOrigin, forward) : forward;
  vec3 written = v_position + ray * (labDistanceAt(sl_depth) - dot(v_position - u_eyeFromOrigin, forward));
  vec4 clip = u_viewProjection * vec4(written, 1);
  gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 0.99999);
#endif

#ifdef LAB_SCREEN
  o_color = u_labFillsBackdrop > 0 ? u_labBackdrop : LAB_OUTPUT;
#elif defined LAB_OWN
  int record = int(abs(v_emissive.w));
  Surface s = surfaceAt(v_onFace, unit(v_normal) * (gl_FrontFacing ? 1.0 : -1.0), vec2(v_uv.x, 1.0 - v_uv.y));
  s.front = gl_FrontFacing;
  s.color = color.rgb * v_tint.rgb;
  if (v_emissive.w < 0.0) labApplyStyle(s, int(dataTexel(record).w));
  s.base = s.color;
  runColor(s, record);
  runGlow(s, record);
  color.rgb = sat(s.color);
  o_color = u_labFillsBackdrop > 0 ? u_labBackdrop : LAB_OUTPUT;
  // Besides the picture, a shader's own passes draw only for the pointer.
  if (u_output == 2) {
#ifdef LAB_SEE_THROUGH
    if (LAB_COVERAGE < p_leastAlpha) p_isDiscarded = true;
#endif
    o_color = packBytes(uint(record));
  }
  o_depth = packBytes(floatBitsToUint(s.depth));
#else
  // Any other pass takes it for the colour of an unlit material.
  float coverage = LAB_COVERAGE;
  labBase = vec4(toLinear(sat(LAB_LIGHT / max(coverage, 1e-4))), coverage);
#ifdef EMISSION
  emission += LAB_EMISSION;
#endif
#ifdef LAB_CASTS_NONE
  if (u_output == 3) p_isDiscarded = true;
#endif
  meshMain();
#ifdef LAB_NORMALS
  o_color = vec4(frontNormal * (gl_FrontFacing ? 0.5 : -0.5) + 0.5, 1);
#endif
#endif
}
