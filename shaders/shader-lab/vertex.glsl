// Runs a Unity vertex program on a vertex that the ordinary stage has skinned, morphed and placed.
// The generated code before this defines labVertex().

// `u_labProject` goes from Unity's world to Direct3D's clip space, and `u_labUnproject` from there to our world.

// The rows of the transform of the part's own texture. The first ends with its UV set.
uniform vec4 u_labUv[2];
uniform vec4 u_labRounding[2];

// Unity's z is our -z.
const vec3 FLIP = vec3(1, 1, -1);

mat4 toUnity(mat4 matrix) {
  matrix[3].xyz += u_origin;
  vec4 flip = vec4(FLIP, 1);
  return mat4(matrix[0] * flip, matrix[1] * flip, -matrix[2] * flip, matrix[3] * flip);
}

// With v pointing up, and the tiling of the mesh's element.
vec2 labUv(ivec4 links, int record) {
  vec3 uv = vec3(u_labUv[0].w > 0.0 ? a_uv1 : a_uv0, 1);
#ifdef PROJECT
  // Each face takes the texture from the side of the model's box that it faces most.
  vec3 n = mat3(matrixAt(int(dataTexel(record + 1).x))) * a_normal;
  if (dataTexel(links.x + 5).z > 0.0) n = vec3(n.xz, -n.y);
  vec3 size = abs(n) * vec3(1, 1.001, 1.002);
  vec3 p = v_uv.xyz;
  uv.xy = 0.5 + (size.x > max(size.y, size.z) ? -vec2(p.z * sign(n.x), p.y) :
    size.y > size.z ? vec2(p.x, p.z * sign(n.y)) : vec2(p.x * sign(n.z), -p.y));
#endif
  return vec2(dot(u_labUv[0].xyz, uv), 1.0 - dot(u_labUv[1].xyz, uv)) * v_tiling.xy + v_tiling.zw;
}

void main() {
  toWorld = mat4(0);
  meshMain();
  // This draw leaves the part out.
  if (toWorld[3].w == 0.0) return;
  int record = int(abs(v_emissive.w));
  ivec4 links = ivec4(dataTexel(record));

  mat4 matrix = toWorld;
#ifdef LAB_IN_MODEL
  matrix = matrixAt(links.x);
  if (links.w > 0) matrix = matrixAt(links.w) * matrix;
#endif
  mat3 inward = inverse(mat3(matrix));
#ifdef LAB_MADE_NORMALS
  v_normal = unit(a_normal * inverse(mat3(toWorld)));
#endif
  LabVertex v;
  v.handedness = determinant(mat3(matrix)) < 0.0 ? -1.0 : 1.0;
#ifdef LAB_DEFORMED
  v.position = inward * (v_position - matrix[3].xyz);
  v.normal = unit(v_normal * mat3(matrix));
  v.tangent = vec4(unit(inward * v_tangent.xyz), v_tangent.w * v.handedness);
#else
  v.position = a_position;
  v.normal = a_normal;
  v.tangent = a_tangent;
#endif
  v.position *= FLIP;
  v.normal *= FLIP;
  // A mirror turns the bitangent's cross product round.
  v.tangent *= vec4(FLIP, -1);
  v.color = a_color;
  v.uv0 = labUv(links, record);
  v.uv1 = vec2(a_uv1.x, 1.0 - a_uv1.y);
  v.toWorld = toUnity(matrix);
  mat3 back = mat3(inward[0] * FLIP, inward[1] * FLIP, -inward[2] * FLIP);
  v.toObject = mat4(back);
  v.toObject[3].xyz = -back * v.toWorld[3].xyz;
  v.values = int(slotOf(record, LAB_SLOT).x);

  // Only how far the program has moved the vertex is taken from it. One that it has left alone then has, to the last
  // bit, the depth that any other pass gives it, and every view can be served: a shadow map's too.
  vec4 world = vec4((v_position + u_origin) * FLIP, 1);
  vec4 clip = labVertex(v);
  // Shaders drop a triangle by returning 0 for its corner. Anything near 0 could cover the whole picture.
  if (clip.xyw == vec3(0)) {
    gl_Position = vec4(0);
    return;
  }
  vec4 shift = clip - u_labProject * world;
  // What rounding alone can do to sums of this size.
  float size = dot(abs(world.xyz) + abs(v.toWorld[3].xyz), vec3(1));
  if (all(lessThanEqual(abs(shift), u_labRounding[0] * size + u_labRounding[1]))) return;

  vec4 moved = u_labUnproject * shift;
  gl_Position += u_viewProjection * moved;
  v_position = (v_position + moved.xyz) / (1.0 + moved.w);
  v_onFace = v_position;
  // Our near and far planes hug the content, and must not clip what Unity's would keep.
  if (clip.z >= 0.0 && clip.z <= clip.w) gl_Position.z = clamp(gl_Position.z, -abs(gl_Position.w), gl_Position.w * 0.99999);
}
