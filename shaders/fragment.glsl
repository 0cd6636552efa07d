// What fragment stages can use besides.
layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_depth;

// One of `Output` in src/render/render-pass.ts: 0 colour, 1 depth, 2 id, 3 shadow, 4 surface.
uniform int u_output;
uniform vec4 u_pass[2];
#define p_leastAlpha u_pass[0].x
#define p_alphaBelow u_pass[0].y
// 1 keeps to surfaces within about a pixel of the one in `u_layer`, and 2 to exactly that one.
#define p_onlyNearest u_pass[0].z
#define p_lodBias u_pass[0].w
// Whether this is one of the frames that are averaged at rest, which filter each other and may take longer.
#define p_isJittered (p_lodBias < 0.0)
// Where the picture starts in what is being written.
#define p_corner u_pass[1].xy
// What an effect gets for gl_FragCoord. It cannot call pixel(), since an author may have taken that name.
#define p_fragCoord (gl_FragCoord - vec4(p_corner, 0, 0))

uniform sampler2D u_layer;
uniform sampler2D u_picture;

// This fragment's place in the scene's picture, in device pixels from its lower left corner.
vec2 pixel() {
  return gl_FragCoord.xy - p_corner;
}

// A direction of the world, in the axes of the studio or the environment.
vec3 turned(vec3 d) {
  return vec3(u_turn.y * d.x - u_turn.x * d.z, d.y, u_turn.x * d.x + u_turn.y * d.z);
}

// From 0 to 1, evenly within any few neighbouring fragments: the R2 low-discrepancy sequence.
float dither() {
  return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

vec4 packBytes(uint value) {
  return vec4(uvec4(value) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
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
  vec4 drawn = texelFetch(u_picture, ivec2(u_corner) + ivec2(clamp(uv * resolution, vec2(0), resolution - 1.0)), 0);
  return vec4(drawn.rgb / max(drawn.a, 1e-4), drawn.a);
}
