// Joins each 3 × 3 block of the noisy shadow mask, within one surface, and eases from the last refined one.
uniform sampler2D u_noisy, u_noisyDepths, u_old, u_oldDepths;
// How strong shadows are, and how much is left of the old buffer.
uniform vec4 u_easing;
// From a position to the old buffer's texels (x and y over w), and to its depths before they are encoded (z).
uniform mat4 u_toOld;

void easeFromOld(inout vec4 shade, inout float key, inout vec4 reflection, float code) {
  vec4 position = vec4(positionAt(ivec2(gl_FragCoord.xy), mix(u_near, u_far, code * code)), 1);
  vec4 old = u_toOld * position;
  ivec2 texel = ivec2(round(old.xy / old.w));
  if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, textureSize(u_old, 0)))) return;
  vec4 second = texelFetch(u_oldDepths, texel, 0);
  float weight = u_easing.y * sat(1.5 - 250.0 * abs(depthCodeIn(second) - sqrt(sat(old.z))));
  vec4 first = texelFetch(u_old, texel, 0);
  if (second.a < 1.0 && weight > 0.0) {
    reflection = vec4(decodeMirrored(first.rgb) * weight, 1);
    first.rgb = second.aaa;
  }
  shade = mix(shade, decodeShade(first), weight);
  key = mix(key, second.b, weight);
}

vec3 normalAt(ivec2 texel) {
  return fromOctahedron(texelFetch(u_normals, texel, 0).xy);
}

void main() {
  ivec2 own = ivec2(gl_FragCoord.xy);
  o_color = vec4(UNSHADED);
  o_depth = texelFetch(u_noisyDepths, own, 0);
  if (o_depth.rg == vec2(1)) return;
  float code = depthCodeIn(o_depth);
  float depth = mix(u_near, u_far, code * code);
  float tolerance = encodeDepth(depth + pixelSize(depth) * resolution.y / u_shadeGrid.y * 2.0) - code + 5e-5;
  vec3 normal = normalAt(own);

  vec4 shade = texelFetch(u_noisy, own, 0);
  float total = 1.0;
  vec2 key = vec2(o_depth.b, 1) * (o_depth.a + 1e-3);
  for (int pair = 0; pair < 4; pair++) {
    ivec2 offset = ivec2(pair % 3 - 1, pair / 3 - 1);
    ivec2 a = clamp(own + offset, ivec2(0), ivec2(u_shadeGrid.xy));
    ivec2 b = clamp(own - offset, ivec2(0), ivec2(u_shadeGrid.xy));
    vec4 atA = texelFetch(u_noisyDepths, a, 0);
    vec4 atB = texelFetch(u_noisyDepths, b, 0);
    vec2 gaps = vec2(depthCodeIn(atA), depthCodeIn(atB)) - code;
    // Two neighbours in line with this texel are on its surface, however steep that is.
    vec2 near = sat(2.0 - min(abs(gaps), abs(gaps.x + gaps.y)) / tolerance);
    vec2 alike = near * sat(vec2(dot(normalAt(a), normal), dot(normalAt(b), normal)) * 2.0 - 0.7);
    shade += texelFetch(u_noisy, a, 0) * alike.x + texelFetch(u_noisy, b, 0) * alike.y;
    total += alike.x + alike.y;
    // A face that is turned from the key light takes its neighbours' share, so that no light seeps along a crease.
    vec2 known = (alike + near * 0.05) * vec2(atA.a, atB.a);
    key += vec2(dot(vec2(atA.b, atB.b), known), known.x + known.y);
  }
  shade *= 255.0 / 127.0 / total;
  key.x /= key.y;

  // What a metal mirrors of the content, and whether that is known.
  vec4 reflection = vec4(0);
#ifdef REFINED
  if (u_path.y > 0.0) joinPaths(shade.a, reflection);
#endif
  if (u_easing.y > 0.0) easeFromOld(shade, key.x, reflection, code);
  o_color = sqrt(mix(vec4(1), shade, u_easing.x)) * UNSHADED;
  o_depth.ba = vec2(mix(1.0, key.x, u_easing.x), 1);
  if (reflection.a > 0.0) {
    o_depth.a = min(luminance(o_color.rgb), 0.99);
    o_color.rgb = encodeMirrored(reflection.rgb * u_easing.x);
  }
  o_color += (dither() - 0.5) * 0.9 / 255.0;
}
