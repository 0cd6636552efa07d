// The shadow mask says what shadows leave of the light at each place in the picture. Its texels lie on a grid from
// corner to corner. The first texture has the matt share in rgb and the glossy one in a. The second has the depth in
// rg and the key light's share in b. Where its a is less than 1, that is a grey matt share, and the first texture's rgb
// is what a metal mirrors of the content, after exposure.

// Bounced light can make a share larger than 1. This byte stands for exactly 1.
const float UNSHADED = 180.0 / 255.0;

vec4 decodeShade(vec4 code) {
  return code * code / (UNSHADED * UNSHADED);
}

vec3 encodeMirrored(vec3 light) {
  return sqrt(light / (1.0 + light));
}

vec3 decodeMirrored(vec3 code) {
  return code * code / max(1.0 - code * code, 0.01);
}

float encodeDepth(float depth) {
  return sqrt(sat((depth - u_near) / (u_far - u_near)));
}

float depthCodeIn(vec4 texel) {
  return dot(texel.rg, vec2(256.0 / 257.0, 1.0 / 257.0));
}
