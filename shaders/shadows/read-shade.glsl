// A mesh's part in shadows: it tells of its surface, and reads the shade that has been worked out from that.

vec2 toOctahedron(vec3 n) {
  n /= abs(n.x) + abs(n.y) + abs(n.z) + 1e-20;
  vec2 code = n.z < 0.0 ? (1.0 - abs(n.yx)) * (step(0.0, n.xy) * 2.0 - 1.0) : n.xy;
  return (code + 1.0) * 127.0 / 255.0;
}

// A normal map's bumps are left out, since they are finer than the shadow mask.
void writeSurface(Surface s, vec3 normal, vec3 face) {
  o_color = vec4(s.base, (round(sat(s.roughness) * 31.0) * 8.0 + round(sat(s.metalness) * 7.0)) / 255.0);
  // Reflections would show a normal's steps as bands.
  o_depth = vec4(toOctahedron(normal) + (dither() - 0.5) * 0.98 / 255.0, toOctahedron(face));
}

#ifdef PBR
uniform sampler2D u_shade;
uniform sampler2D u_shadeDepths;
// From a position to the mask's texels (x and y over w), and to its depths before they are encoded (z).
uniform mat4 u_toMask;

// Mixes the four texels around a surface, passing over those that belong to another.
void readShade(Surface s, float alpha) {
  vec2 grid = vec2(textureSize(u_shade, 0) - 1);
  if (grid.x == 0.0) return;
  vec4 inMask = u_toMask * vec4(v_position, 1);
  vec2 place = clamp(inMask.xy / inMask.w, vec2(0), grid - 0.01);
  float depth = sqrt(sat(inMask.z));
  float tolerance = sqrt(sat(inMask.z + pixelSize(s.depth) * resolution.y / grid.y * 3.0 / (u_far - u_near))) - depth + 3e-5;
  // What is not in the buffer at all is left unshaded.
  float total = 2e-6;
  vec4 code = vec4(UNSHADED * total);
  float key = total;
  vec3 mirroredCode = vec3(0);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = ivec2(place) + ivec2(corner & 1, corner >> 1);
    vec4 second = texelFetch(u_shadeDepths, texel, 0);
    vec2 nearness = 1.02 - abs(vec2(texel) - place);
    float gap = (depthCodeIn(second) - depth) / tolerance;
    gap *= gap;
    float weight = nearness.x * nearness.y / (1.0 + gap * gap);
    vec4 first = texelFetch(u_shade, texel, 0);
    if (second.a < 1.0) {
      // Where metal meets another surface at the same depth, each keeps to its own texels.
      weight *= mix(0.1, 10.0, sat(s.metalness));
      mirroredCode += first.rgb * weight;
      first.rgb = second.aaa;
    }
    code += first * weight;
    key += second.b * weight;
    total += weight;
  }
  // A fainter surface is not in the buffer, and one that fades must get there without a seam.
  float strength = smoothstep(0.75, 1.0, alpha);
  vec4 shade = mix(vec4(1), decodeShade(code / total), strength);
  diffuseShade = shade.rgb;
  specularShade = shade.aaa;
  mirrored = decodeMirrored(mirroredCode / total) * (strength / max(u_exposure, 1e-6));
  keyShade = mix(1.0, key / total, strength);
}
#endif
