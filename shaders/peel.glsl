// Depth peeling: keeps one of the surfaces of glass under each pixel. `u_layer` has its depth, unless that is being found.
// The depth of the surface in front of it, if there is one.
uniform sampler2D u_peeled;
uniform int u_isPeeled;

// In perspective it is logarithmic, so that 16 bits tell surfaces apart to well under a pixel's width at any distance.
float peelDepth() {
  float z = sat(gl_FragCoord.z);
  return u_perspective > 0.0 ? log(eyeDepth(z) / u_near) / log(u_far / u_near) : z;
}

void peel() {
  float depth = peelDepth();
  // At an edge, a face's depth is that of its plane a little way off it. What is stored has been rounded, too.
  depth -= 0.5 * fwidth(depth) + 1.5 / 65535.0;
  if (depth > layerDepth(vec2(0)) || u_isPeeled > 0 && depth <= texelFetch(u_peeled, ivec2(pixel()), 0).r) p_isDiscarded = true;
}
