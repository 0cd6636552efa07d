#ifdef OWN_VERTICES
vec3 a_position, a_normal;
vec4 a_tangent, a_color = vec4(1), a_joints, a_weights;
vec2 a_uv0, a_uv1;
float a_slot;
int vertexId, instanceId;
#else
#define vertexId gl_VertexID
#define instanceId gl_InstanceID
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv0;
layout(location = 4) in vec2 a_uv1;
layout(location = 5) in vec4 a_color;
layout(location = 6) in vec4 a_joints;
layout(location = 7) in vec4 a_weights;
// In merged geometry, which part the vertex belongs to.
layout(location = 8) in float a_slot;
#endif

// Passes in different programs must agree on depth to the last bit.
invariant gl_Position;

mat4 matrixAt(int address) {
  return transpose(mat4(dataTexel(address), dataTexel(address + 1), dataTexel(address + 2), 0, 0, 0, 1));
}

#ifdef MORPH
uniform sampler2D u_morphs;

// `block` is 0 for the position, 1 for the normal and 2 for the tangent.
vec3 morphOffset(int target, int block) {
  int width = textureSize(u_morphs, 0).x;
  int texel = (target * int(d_morphBlocks) + block) * int(d_vertices) + vertexId;
  return texelFetch(u_morphs, ivec2(texel % width, texel / width), 0).xyz;
}
#endif

// From the vertex's own axes to the world's, measured from `u_origin`.
mat4 toWorld;

void main() {
#ifdef COPIES
  int copies = int(d_copies);
#else
  const int copies = 1;
#endif
  int entry = instanceId / copies * int(u_draw.y) + int(a_slot - u_draw.z);
  int record = int(dataTexel(int(u_draw.x) + (entry >> 2))[entry & 3]);
  // A part that this draw leaves out is put outside the clip volume.
  gl_Position = vec4(2, 2, 2, 1);
  if (record == 0) return;

  // The addresses that src/render/records.ts has written: of its element, its pose, its material and its style,
  ivec4 links = ivec4(dataTexel(record));
  // and of its rest pose, its morph weights and its copies, with whether its element's tiling applies.
  ivec4 more = ivec4(dataTexel(record + 1));
  // Its element's metalness and roughness, whether z is up, and its rank.
  vec4 element = dataTexel(links.x + 5);
  vec3 position = a_position;
  vec3 normal = a_normal;
  vec3 tangent = a_tangent.xyz;

#ifdef MORPH
  for (int target = 0; target < int(d_morphs); target++) {
    float weight = dataTexel(more.y + target / 4)[target & 3];
    if (weight != 0.0) {
      position += weight * morphOffset(target, 0);
      normal += weight * morphOffset(target, 1);
      if (d_morphBlocks > 2.0) tangent += weight * morphOffset(target, 2);
    }
  }
#endif

  mat4 matrix = matrixAt(links.x);
  v_tint = dataTexel(links.x + 3);
  if (links.w > 0) {
    matrix = matrixAt(links.w) * matrix;
    v_tint.a *= dataTexel(links.w + 3).x;
  }
  if (d_isSkinned > 0.0) {
    ivec4 joints = links.y + ivec4(a_joints) * 3;
    matrix *= matrixAt(joints.x) * a_weights.x + matrixAt(joints.y) * a_weights.y +
      matrixAt(joints.z) * a_weights.z + matrixAt(joints.w) * a_weights.w;
  } else if (links.y > 0) {
    matrix *= matrixAt(links.y);
  }
#ifdef COPIES
  matrix *= matrixAt(more.z + instanceId % copies * 3);
#endif

  toWorld = matrix;

  // The cofactors transform normals correctly under non-uniform scale.
  mat3 axes = mat3(matrix);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = unit(cofactors * normal) * handedness;

  Surface s = surfaceAt(axes * position + matrix[3].xyz, normal, vec2(a_uv0.x, 1.0 - a_uv0.y));
  vec3 unmoved = s.position;
  position = s.fromOrigin;
  passParameters(record);
  runVertex(s, record);
  // Only the hooks' displacement is taken from world coordinates, which may be too large for a float to be precise.
  position += s.position - unmoved;

  v_position = position;
  v_onFace = position;
  // A normal that was made only for the hooks leaves the face flat, unless they have changed it.
  v_normal = d_hasNormals > 0.0 || s.normal != normal ? s.normal : vec3(0);
  v_tangent = vec4(unit(axes * tangent), a_tangent.w * handedness);
  v_uv = vec4(a_uv0, a_uv1);
#ifdef PROJECT
  // Projected from the rest pose, so that the texture sticks to a moving part.
  vec3 rest = ((matrixAt(more.x) * vec4(a_position, 1)).xyz - d_center) * d_perSize;
  v_uv.xyz = element.z > 0.0 ? vec3(rest.xz, -rest.y) : rest;
#endif
  v_color = mix(a_color, vec4(1), m_ignoresVertexColors) * m_baseColor;
  v_tiling = more.w > 0 ? dataTexel(links.x + 4) : vec4(1, 1, 0, 0);
  v_finish = vec4(m_metalness, m_roughness, element.xy);
  v_emissive = vec4(m_emissive, links.w > 0 ? -record : record);

  // Lines and points come forward by a few pixels, or a face that they lie in would swallow half of them.
  if (d_hasFaces == 0.0) position += s.view * min(4.0 * pixelSize(s.depth), max(s.depth - u_near, 0.0) / 2.0);
  gl_Position = u_viewProjection * vec4(position, 1);
  gl_Position.z -= element.w * RANK_BIAS * gl_Position.w;
  gl_PointSize = pixelRatio;
}
