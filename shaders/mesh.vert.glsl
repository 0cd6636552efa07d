layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv0;
layout(location = 4) in vec2 a_uv1;
layout(location = 5) in vec4 a_color;
layout(location = 6) in vec4 a_joints;
layout(location = 7) in vec4 a_weights;

// Passes in different programs must agree on depth to the last bit.
invariant gl_Position;

mat4 matrixAt(int address) {
  return transpose(mat4(stored(address), stored(address + 1), stored(address + 2), 0, 0, 0, 1));
}

#ifdef MORPH
uniform sampler2D u_morphs;

vec3 morphOffset(int block) {
  int width = textureSize(u_morphs, 0).x;
  int texel = block * int(u_draw[0].w) + gl_VertexID;
  return texelFetch(u_morphs, ivec2(texel % width, texel / width), 0).xyz;
}
#endif

void main() {
#ifdef COPIES
  int copies = int(u_draw[0].y);
#else
  const int copies = 1;
#endif
  int record = int(u_draw[0].x) + gl_InstanceID / copies * int(u_draw[2].w);
  // Addresses of the element, the posed matrix or joints, the rest matrix and the morph weights.
  ivec4 links = ivec4(stored(record));
  vec4 finish = stored(links.x + 5);
  vec3 position = a_position;
  vec3 normal = a_normal;

#ifdef MORPH
  for (int target = 0; target < int(u_draw[1].z); target++) {
    float weight = stored(links.w + target / 4)[target & 3];
    if (weight != 0.0) {
      position += weight * morphOffset(target * 2);
      normal += weight * morphOffset(target * 2 + 1);
    }
  }
#endif

  mat4 matrix = matrixAt(links.x);
  if (u_draw[1].w > 0.0) {
    ivec4 joints = links.y + ivec4(a_joints) * 3;
    matrix *= matrixAt(joints.x) * a_weights.x + matrixAt(joints.y) * a_weights.y +
      matrixAt(joints.z) * a_weights.z + matrixAt(joints.w) * a_weights.w;
  } else if (links.y > 0) {
    matrix *= matrixAt(links.y);
  }
#ifdef COPIES
  matrix *= matrixAt(int(u_draw[0].z) + gl_InstanceID % copies * 3);
#endif

  // The cofactors turn normals rightly under uneven scale.
  mat3 axes = mat3(matrix);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = unit(cofactors * normal) * handedness;

  position = axes * position;
  vec3 unmoved = position + matrix[3].xyz;
  Surface s = surfaceAt(unmoved, normal, vec2(a_uv0.x, 1.0 - a_uv0.y));
  passParameters(record);
  runVertex(s, record);

  // Large terms cancel first, so that a mesh far from the origin keeps its shape.
  position = position + (matrix[3].xyz - u_anchor) + (s.position - unmoved);
  v_position = position;
  v_onFace = position;
  v_normal = s.normal;
  v_tangent = vec4(unit(axes * a_tangent.xyz), a_tangent.w * handedness);
  v_uv = vec4(a_uv0, a_uv1);
#ifdef PROJECT
  // Projected from the rest pose, so that the picture sticks to a moving part.
  vec3 rest = ((matrixAt(links.z) * vec4(a_position, 1)).xyz - u_draw[3].xyz) * u_draw[3].w;
  v_uv.xyz = finish.z > 0.0 ? vec3(rest.xz, -rest.y) : rest;
#endif
  v_color = a_color;
  v_tint = stored(links.x + 3);
  v_tiling = stored(links.x + 4);
  v_finish = vec3(finish.xy, record);
  gl_Position = u_viewProjection * vec4(position, 1);
#ifdef OPENS
  if (clip.y > 0.0) gl_Position.z = clip.x - gl_Position.w;
#endif
  gl_PointSize = pixelRatio;
}
