// Makes a rectangle of each edge that is a crease, a border or a silhouette. src/features/edges/edge-table.ts lays them out.
uniform sampler2D u_edges;
uniform vec4 u_table;
#define t_firstEdge int(u_table.x)
#define t_firstVertex int(u_table.y)
#define t_stride int(u_table.z)
// 0 if both sides of its faces show.
#define t_isOneSided u_table.w
uniform vec4 u_lines;
#define l_width u_lines.x
#define l_creaseCosine u_lines.y
#define l_areHidden u_lines.z

vec4 edgeTexel(int at) {
  int width = textureSize(u_edges, 0).x;
  return texelFetch(u_edges, ivec2(at % width, at / width), 0);
}

// Runs the ordinary stage for one vertex. Returns false if the draw leaves its part out.
bool place(int vertex) {
  int at = t_firstVertex + vertex * t_stride;
  vec4 first = edgeTexel(at);
  vec4 second = edgeTexel(at + 1);
  vec4 uv = t_stride > 2 ? edgeTexel(at + 2) : vec4(0);
  a_position = first.xyz;
  a_slot = first.w;
  a_normal = second.xyz;
  vertexId = int(second.w);
  a_uv0 = uv.xy;
  a_uv1 = uv.zw;
  if (t_stride > 3) {
    a_joints = edgeTexel(at + 3);
    a_weights = edgeTexel(at + 4);
  }
  meshMain();
  return gl_Position != vec4(2, 2, 2, 1);
}

vec2 toPixels(vec4 clipped) {
  return (clipped.xy / clipped.w + 1.0) * resolution / 2.0;
}

void main() {
  instanceId = gl_InstanceID;
  // The edge's two ends, and the far corners of its triangles. A border has one triangle, which stands for both.
  ivec4 edge = ivec4(edgeTexel(t_firstEdge + gl_VertexID / 6));
  // Where the normals say that the surface is round, the third is counted down from -2.
  bool isSmooth = edge.z < 0;
  if (isSmooth) edge.z = -2 - edge.z;
  bool isBorder = edge.w < 0;
  if (isBorder) edge.w = edge.z;
  int end = 22 >> gl_VertexID % 6 & 1;
  float hand = float(52 >> gl_VertexID % 6 & 1) * 2.0 - 1.0;
  mat4x3 points;
#ifdef BENDS
  // This vertex's own end comes last, so that its varyings stay.
  for (int turn = 3; turn >= 0; turn--) {
    if (!place(edge[turn ^ end])) return;
    points[turn ^ end] = v_position;
  }
#else
  if (!place(edge[end])) return;
  for (int at = 0; at < 4; at++) points[at] = (toWorld * vec4(edgeTexel(t_firstVertex + edge[at] * t_stride).xyz, 1)).xyz;
#endif
  // What the element's rank has taken off its depth.
  float rank = (gl_Position.z - (u_viewProjection * vec4(v_position, 1)).z) / gl_Position.w;
  gl_Position = vec4(2, 2, 2, 1);

  vec3 along = unit(points[1] - points[0]);
  vec3 view = surfaceAt((points[0] + points[1]) / 2.0, along, vec2(0)).view;
  vec3 across = unit(cross(view, along));
  // From the edge into each triangle, at right angles: how far across the line of sight, and how far toward the camera.
  mat2x3 wings = mat2x3(points[2] - points[0], points[3] - points[0]);
  vec2 breadths = abs(across * wings);
  for (int at = 0; at < 2; at++) wings[at] = unit(wings[at] - along * dot(wings[at], along));
  vec2 sideways = across * wings;
  vec2 toward = cross(along, across) * wings;
  bool isSilhouette = sideways.x * sideways.y >= 0.0;
  bool isCrease = isBorder || (!isSmooth && -dot(wings[0], wings[1]) < l_creaseCosine);
  if (!isSilhouette && !isCrease) return;
  // These are inside their solid. The depth test alone would let them through a thin wall.
  float winding = determinant(mat3(toWorld)) < 0.0 ? -t_isOneSided : t_isOneSided;
  bool facesAway = sideways.x * winding < 0.0 && (isBorder || !isSilhouette);
  bool isHollow = !isBorder && isSilhouette && dot(cross(along, wings[0]), wings[1]) * winding > 0.0;
  if ((facesAway || isHollow) && l_areHidden == 0.0) return;

  // What lies before the near plane is cut off.
  vec2 depths = vec2(dot(points[0] - u_eyeFromOrigin, forward), dot(points[1] - u_eyeFromOrigin, forward)) - u_near;
  if (max(depths.x, depths.y) <= 0.0) return;
  if (min(depths.x, depths.y) < 0.0) points[int(depths.y < 0.0)] = mix(points[0], points[1], depths.x / (depths.x - depths.y));
  vec4 ends = vec4(toPixels(u_viewProjection * vec4(points[0], 1)), toPixels(u_viewProjection * vec4(points[1], 1)));
  vec2 run = unit(vec3(ends.zw - ends.xy, 0)).xy;
  vec2 left = vec2(-run.y, run.x);

  // A face that rises steeply toward the camera would swallow half of the line, so the line steps aside. It need go no
  // further than that face is broad, which keeps lines on one another in a view straight from the front.
  Surface s = surfaceAt(points[end], view, vec2(0));
  float radius = max(l_width * pixelRatio, 1.0) / 2.0;
  vec2 slopes = toward / max(abs(sideways) * length(cross(view, along)), 1e-4);
  vec2 pushes = smoothstep(2.0, 4.0, slopes) * sat(breadths / (radius * pixelSize(s.depth)));
  float aside = isSilhouette ? -sign(sideways.x + sideways.y) * max(isCrease ? 0.0 : 1.0, max(pushes.x, pushes.y)) : -dot(sign(sideways), pushes);
  ends += left.xyxy * aside * radius;

  float lead = (0.75 + radius * clamp(max(slopes.x, slopes.y), 2.5, 4.0)) * pixelSize(s.depth);
  gl_Position = u_viewProjection * vec4(s.fromOrigin + s.view * min(lead, max(s.depth - u_near, 0.0) / 2.0), 1);
  vec2 corner = (end == 0 ? ends.xy - run * radius : ends.zw + run * radius) + left * hand * radius;
  gl_Position.xy = (corner / resolution * 2.0 - 1.0) * gl_Position.w;
  gl_Position.z += rank * gl_Position.w;
  v_position = v_onFace = s.fromOrigin;
  // A line has no finish and no tangent, which leaves their varyings free.
  v_finish = ends;
  v_tangent = vec4(l_areHidden);
}
