#ifdef REFINED
// The sums that reflect.frag.glsl and gather.frag.glsl describe.
uniform sampler2D u_paths, u_gloss, u_openness;
// How many paths each sum holds, and how far they take over.
uniform vec4 u_path;

// Joins the paths of a 3 × 3 block, and puts what they found in place of the estimate of a metal's gloss.
void joinPaths(inout float gloss, inout vec4 reflection) {
  ivec2 own = ivec2(gl_FragCoord.xy);
  vec4 material = texelFetch(u_albedos, own, 0);
  Point p;
  findPoint(p);
  float share = u_path.y * tracedShare(material) * coverage(p) * openShare(u_openness);
  if (share == 0.0) return;

  float tolerance = pixelSize(p.depth) * resolution.y / u_shadeGrid.y * 2.0;
  vec4 paths = vec4(0);
  vec2 lights = vec2(0);
  float total = 0.0;
  for (int at = 0; at < 9; at++) {
    ivec2 texel = clamp(own + ivec2(at % 3, at / 3) - 1, ivec2(0), ivec2(u_shadeGrid.xy));
    vec3 offset = positionAt(texel, eyeDepth(texelFetch(u_depths, texel, 0).r)) - p.position;
    float weight = float(tracedShare(texelFetch(u_albedos, texel, 0)) > 0.0) *
      sat(2.0 - abs(dot(offset, p.face)) / tolerance) *
      sat(dot(fromOctahedron(texelFetch(u_normals, texel, 0).xy), p.normal) * 2.0 - 0.7);
    paths += texelFetch(u_paths, texel, 0) * weight;
    lights += texelFetch(u_gloss, texel, 0).xy * weight;
    total += weight;
  }
  paths /= total * u_path.x;
  // Paths are sharper. The lights know which part of a wide lobe is bright.
  float hidden = mix(paths.a, lights.x / (lights.y + 1e-4), smoothstep(0.2, 0.5, roughnessIn(material)));
  gloss = mix(gloss, sat(1.0 - hidden), share);
  reflection = vec4(paths.rgb * share, 1);
}
#endif
