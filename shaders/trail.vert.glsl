// Makes a rectangle around each trail, in the picture's plane. Lengths are CSS pixels.
layout(std140) uniform View {
  mat4 u_viewProjection;
};
// Each trail's tail and tip.
uniform vec3 u_ends[2 * BATCH];
uniform vec2 u_size;
// How far this point is from the tip along the line and across it, and the line's length.
out vec3 v_place;

// Room for the arrowhead and its halo.
const float REACH = 8.0;

void main() {
  vec4 tail = u_viewProjection * vec4(u_ends[gl_VertexID / 6 * 2], 1);
  vec4 tip = u_viewProjection * vec4(u_ends[gl_VertexID / 6 * 2 + 1], 1);
  // What lies before the near plane is cut off.
  vec2 clear = vec2(tail.z + tail.w, tip.z + tip.w);
  if (clear.x < 0.0) tail = mix(tail, tip, clear.x / (clear.x - clear.y));
  else if (clear.y < 0.0) tip = mix(tail, tip, clear.x / (clear.x - clear.y));
  vec2 run = (tip.xy / tip.w - tail.xy / tail.w) * u_size / 2.0;
  float span = length(run);
  gl_Position = vec4(2, 2, 2, 1);
  if (max(clear.x, clear.y) <= 0.0 || span < 1.0) return;

  // The bits of these two numbers are the corners of two triangles.
  bool atTip = (22 >> gl_VertexID % 6 & 1) == 1;
  vec2 offset = REACH * vec2(atTip ? 1 : -1, (52 >> gl_VertexID % 6 & 1) * 2 - 1);
  vec4 end = atTip ? tip : tail;
  vec2 along = run / span;
  gl_Position = vec4(end.xyz / end.w, 1);
  gl_Position.xy += (along * offset.x + vec2(-along.y, along.x) * offset.y) * 2.0 / u_size;
  v_place = vec3((atTip ? 0.0 : span) - offset.x, offset.y, span);
}
