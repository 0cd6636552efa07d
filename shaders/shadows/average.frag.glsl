// Adds the picture to a sum in linear light, or with MEAN, shows the mean of that sum.
// Where the source starts in its texture, and how many pictures the sum holds.
uniform vec4 u_copy;

void main() {
  vec4 color = texelFetch(u_picture, ivec2(u_copy.xy + pixel()), 0) / u_copy.z;
  // A glow over the page has colour with hardly any alpha.
  float alpha = max(color.a, 0.05);
#ifdef MEAN
  o_color = vec4(toSrgb(color.rgb / alpha) * alpha, color.a);
#else
  o_color = vec4(toLinear(color.rgb / alpha) * alpha, color.a);
#endif
}
