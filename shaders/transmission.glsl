// KHR_materials_transmission, with volume and dispersion. src/features/materials/glass-passes.ts has the passes.
// The backdrop at half its size, with mipmaps. It is made only for glass that is rough enough to read it.
uniform sampler2D u_blurred;
// Whether the copy is out of date, so that this surface must be blended over the canvas, and cannot refract or blur it.
uniform int u_isBlended;

// The share of the light from behind that gets through, before any volume takes its own.
vec3 transmitted;

float transmissionShare() {
  return m_transmission * transmissionTexel;
}

// By how much the matrix at an address scales lengths.
float scaleAt(float address) {
  int at = int(address);
  return at > 0 ? pow(abs(dot(dataTexel(at).xyz, cross(dataTexel(at + 1).xyz, dataTexel(at + 2).xyz))), 1.0 / 3.0) : 1.0;
}

vec4 blurredBackdrop(vec2 uv, float pixels) {
  float level = log2(max(pixels, 1.0));
#ifdef VOLUME
  vec4 finer = level < 1.0 ? sharpBackdrop(uv) : bicubic(u_blurred, uv, floor(level) - 1.0);
#else
  // Thin glass bends nothing, so `uv` is the middle of this pixel.
  vec4 finer = level < 1.0 ? backdropTexel(pixel()) : bicubic(u_blurred, uv, floor(level) - 1.0);
#endif
  return level > 0.0 ? mix(finer, bicubic(u_blurred, uv, floor(level)), fract(level)) : finer;
}

// A texel of the backdrop, in sRGB, as the browser shows it on a page of this grey.
vec3 onPage(vec4 texel, float page) {
  return mix(vec3(page), toSrgb(texel.rgb / max(texel.a, 1e-4)), texel.a);
}

// What is seen through glass with this index, from `reach` inside it.
vec4 behindGlass(Surface s, float ior, float reach) {
  // In pixels. src/features/materials/glass-needs.ts works out the same.
  float blur = s.roughness * s.roughness * (1.0 - 1.0 / m_ior) * 0.75 * resolution.y * float(1 - u_isBlended);
#ifdef VOLUME
  vec3 bent = refract(-s.view, s.normal, 1.0 / ior);
  vec4 exit = u_viewProjection * vec4(s.fromOrigin + bent * reach, 1);
  vec4 entry = u_viewProjection * vec4(s.fromOrigin, 1);
  vec4 behind = blurredBackdrop(pixel() / resolution + (exit.xy / exit.w - entry.xy / entry.w) / 2.0, blur);
  // A ray that a solid turns far aside misses the page, and sees the surroundings.
  float aside = smoothstep(0.04, 0.22, 1.0 + dot(bent, s.view));
  vec3 around = toneMap(u_ambient * u_exposure * glossAround(turned(reflect(s.view, bent)), sat(s.roughness * s.roughness + 0.01)));
  return behind + vec4(around, 1) * (1.0 - behind.a) * aside;
#else
  return blurredBackdrop(pixel() / resolution, blur);
#endif
}

// What lies behind shows through by one alpha for all three channels, so tinted glass trades some clearness for its colour.
float clearnessOf(vec3 passing) {
  return mix(min(passing.r, min(passing.g, passing.b)), dot(passing, vec3(1.0 / 3.0)), 0.4);
}

// The finished pixel, which takes the place of the one behind it. `s.color` has all the light that does not come through.
vec4 throughGlass(Surface s, int record) {
  vec3 passing = transmitted;
  float reach = 0.0;
#ifdef VOLUME
  vec4 links = dataTexel(record);
  // In the model's units, so that resizing its element leaves its colour alone.
  float thickness = m_thickness * thicknessTexel * scaleAt(links.y);
  passing *= exp(-m_absorption * thickness);
  reach = thickness * scaleAt(links.x) * float(1 - u_isBlended);
#endif

#ifdef DISPERSION
  vec3 onWhite = vec3(0);
  vec3 onBlack = vec3(0);
  // A count that the compiler cannot know keeps it from making three copies of the loop.
  for (int ray = 0; ray < (m_dispersion > 0.0 ? 3 : 0); ray++) {
    vec4 behind = behindGlass(s, max(m_ior + (m_ior - 1.0) * 0.025 * m_dispersion * float(ray - 1), 1.0), reach);
    vec3 channel = vec3(equal(ivec3(0, 1, 2), ivec3(ray)));
    onWhite += channel * toLinear(onPage(behind, 1.0));
    onBlack += channel * toLinear(onPage(behind, 0.0));
  }
#else
  vec4 behind = behindGlass(s, m_ior, reach);
  vec3 onWhite = toLinear(onPage(behind, 1.0));
  vec3 onBlack = toLinear(onPage(behind, 0.0));
#endif

  vec3 own = toLinear(s.color);
  vec4 covered = backdropTexel(pixel());
  float alpha = sat(s.alpha * m_alphaGain);
  onWhite = mix(onPage(covered, 1.0), toSrgb(sat(own + passing * onWhite)), alpha);
  onBlack = mix(onPage(covered, 0.0), toSrgb(sat(own + passing * onBlack)), alpha);
  float clearness = clearnessOf(onWhite - onBlack);
  vec3 color = max(onWhite - clearness, onBlack * (1.0 - clearness));
  if (u_isBlended > 0) {
    // Over what the copy has, this blends to the same pixel. What has been drawn since shows through in proportion.
    clearness = mix(clearness, clearnessOf(mix(vec3(1), toSrgb(sat(own + passing)) - s.color, alpha)), covered.a);
    color = max(color - clearness * onPage(covered, 0.0), 0.0);
  }
  return vec4(color, 1.0 - clearness);
}
