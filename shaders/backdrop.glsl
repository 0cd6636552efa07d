// What has been drawn so far, premultiplied in linear light, so that its mipmaps blur it as rough glass does.
void main() {
  vec4 drawn = picture(pixel() / resolution);
  o_color = vec4(toLinear(sat(drawn.rgb)), 1) * drawn.a;
}
