// What fragment stages can use besides.
layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_depth;

uniform int u_output;
uniform sampler2D u_layer;
uniform sampler2D u_baseMap;

// This fragment's place in the scene's picture, in device pixels from its lower left corner.
vec2 pixel() {
  return gl_FragCoord.xy - u_origin;
}

// In a pass that asks for it: the depth (0 to 1, and 1 where there is none) of the nearest covered surface,
// this many device pixels away.
float layerDepth(vec2 offset) {
  vec2 last = min(resolution, vec2(textureSize(u_layer, 0))) - 1.0;
  return texelFetch(u_layer, ivec2(clamp(pixel() + offset, vec2(0), last)), 0).r;
}

// The distance in front of the camera that a depth stands for.
float eyeDepth(float depth) {
  return u_perspective > 0.0 ? u_near * u_far / mix(u_far, u_near, depth) : mix(u_near, u_far, depth);
}

// In a screen pass that reads it: what has been drawn so far, not premultiplied.
vec4 picture(vec2 uv) {
  vec4 drawn = texelFetch(u_baseMap, ivec2(u_origin) + ivec2(clamp(uv * resolution, vec2(0), resolution - 1.0)), 0);
  return vec4(drawn.rgb / max(drawn.a, 1e-4), drawn.a);
}
