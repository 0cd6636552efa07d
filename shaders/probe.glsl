// Runs an item's vertex hooks on one point. Three pixels side by side get the bits of its shift along x, y and z.

// The point measured from the origin, with the item's record; its normal; its uv, with the row to write.
uniform vec4 u_probe[3];

void main() {
  if (floor(gl_FragCoord.y) != u_probe[2].z) discard;
  Surface s = surfaceAt(u_probe[0].xyz, u_probe[1].xyz, u_probe[2].xy);
  vec3 unmoved = s.position;
  runVertex(s, int(u_probe[0].w));
  uint bits = floatBitsToUint((s.position - unmoved)[int(gl_FragCoord.x)]);
  o_color = packBytes(bits);
}
