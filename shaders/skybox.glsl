// The environment as the background.
uniform sampler2D u_sky;
// From the middle of the view to its right edge and to its top, one unit in front of the camera.
uniform vec4 u_lens[2];

void main() {
  vec2 place = pixel() / resolution * 2.0 - 1.0;
  vec2 turns = turnsOf(turned(forward + place.x * u_lens[0].xyz + place.y * u_lens[1].xyz));
  vec3 color = bicubic(u_sky, turns * vec2(1, 2), 0.0).rgb * u_exposure;
  // An ordinary picture has been through a curve already.
#ifdef HDR
  color = toneMap(color);
#endif
  o_color = vec4(toSrgb(sat(color)), 1);
}
