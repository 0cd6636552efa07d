// The environment as the background.
uniform sampler2D u_sky;
// From the middle of the view to its right edge and to its top, one unit in front of the camera.
uniform vec4 u_lens[2];

// A cubic B-spline from four filtered reads. The picture is usually much enlarged, where linear filtering shows its grid.
vec3 smoothSky(vec2 uv) {
  vec2 size = vec2(textureSize(u_sky, 0));
  vec2 at = uv * size - 0.5;
  vec2 f = fract(at);
  vec2 g = 1.0 - f;
  vec2 after = (1.0 + f * (3.0 + f * (3.0 - 2.0 * f))) / 6.0;
  vec2 low = (floor(at) + 0.5 - g * g * g / (6.0 - 6.0 * after)) / size;
  vec2 high = (floor(at) + 1.5 + f * f * f / (6.0 * after)) / size;
  return mix(
    mix(texture(u_sky, low), texture(u_sky, vec2(high.x, low.y)), after.x),
    mix(texture(u_sky, vec2(low.x, high.y)), texture(u_sky, high), after.x),
    after.y
  ).rgb;
}

void main() {
  vec2 place = pixel() / resolution * 2.0 - 1.0;
  vec3 color = smoothSky(turnsOf(turned(forward + place.x * u_lens[0].xyz + place.y * u_lens[1].xyz)) * vec2(1, 2)) * u_exposure;
  // An ordinary picture has been through a curve already.
#ifdef HDR
  color = toneMap(color);
#endif
  o_color = vec4(toSrgb(sat(color)), 1);
}
