// Reads a mesh's maps. src/render/material-layout.ts declares them, and the `m_` names of its material's numbers.

// Whether these have only the two channels that pack-channels.frag.glsl leaves.
uniform float u_normalMapIsPacked, u_surfaceMapIsPacked;

vec4 uvSets;
// How far the uv stage has moved the textures.
vec2 uvShift;
// How the position changes to the next pixel.
vec3 positionDx, positionDy;
// The normal of the front face, before any normal map.
vec3 frontNormal;
// How that changes to the next pixel, along x and y, and how much its cosine with the line of sight does. Lighting
// takes no derivatives and picks no mipmaps by itself, since the fragments beside it may have skipped it.
mat2x3 normalSlopes;
float facingSpread;
// The share of ambient light that the material's occlusion map lets through.
float occlusion = 1.0;
// The reflectance of a specular-glossiness material; negative for any other.
vec3 glossColor = vec3(-1);

// Where a map with this transform is read, with v pointing up the texture.
vec2 mapUv(vec4 uRow, vec4 vRow) {
  vec3 uv = vec3(uRow.w > 0.0 ? uvSets.zw : uvSets.xy, 1);
  return vec2(dot(uRow.xyz, uv), 1.0 - dot(vRow.xyz, uv)) * v_tiling.xy + v_tiling.zw;
}

vec4 readMap(sampler2D map, vec2 uv) {
  return texture(map, vec2(uv.x + uvShift.x, 1.0 - uv.y - uvShift.y), p_lodBias);
}

// Each face takes its UVs from the side of the model's box that it faces most. The weights settle ties at 45°.
vec2 projectUv(vec3 p, float side) {
  vec3 n = cross(dFdx(p), dFdy(p)) * side;
  vec3 size = abs(n) * vec3(1, 1.001, 1.002);
  if (size.x > max(size.y, size.z)) return 0.5 - vec2(p.z * sign(n.x), p.y);
  return 0.5 + (size.y > size.z ? vec2(p.x, p.z * sign(n.y)) : vec2(p.x * sign(n.z), -p.y));
}

// At right angles to the triangle, toward the eye. Its length is at most 1.
vec3 faceNormal() {
  return cross(unit(positionDx), unit(positionDy));
}

// The tangent, bitangent and normal of the front face, for a map that is read at `uv`.
mat3 tangentFrame(vec2 uv) {
  vec3 tangent = v_tangent.xyz;
  vec3 bitangent = cross(frontNormal, tangent) * v_tangent.w;
  vec2 ux = dFdx(uv);
  vec2 uy = dFdy(uv);
  if (tangent == vec3(0)) {
    float turn = sign(ux.x * uy.y - ux.y * uy.x);
    tangent = (positionDx * uy.y - positionDy * ux.y) * turn;
    bitangent = (positionDy * ux.x - positionDx * uy.x) * turn;
  }
  tangent = unit(tangent - frontNormal * dot(frontNormal, tangent));
  bitangent = unit(bitangent - frontNormal * dot(frontNormal, bitangent));
  return mat3(tangent, bitangent, frontNormal);
}

// Sets all that the material says of a surface, and returns its base colour in linear light.
vec4 readMaterial(inout Surface s, float side) {
  vec2 finish = v_finish.xy;
  s.emissive = v_emissive.rgb;
#ifdef NORMAL_MAPPED
  if (has_normalMap) {
    vec3 bump = read_normalMap.xyz * 2.0 - 1.0;
    if (u_normalMapIsPacked > 0.0) bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
    bump.xy *= m_normalScale;
    s.normal = quickUnit(tangentFrame(uv_normalMap) * bump) * side;
  }
#endif
#ifdef MAPS
  occlusion = mix(1.0, read_occlusionMap.r, m_occlusionStrength);
  s.emissive *= read_emissiveMap.rgb;
  vec4 map = read_surfaceMap;
  if (u_surfaceMapIsPacked > 0.0) map.b = map.r;
  finish = m_isGlossy > 0.0 ? vec2(0, 1.0 - (1.0 - finish.y) * map.a) : finish * map.bg;
  if (m_isGlossy > 0.0 && v_finish.z < 0.0) glossColor = m_glossColor * map.rgb;
#endif
  s.metalness = v_finish.z < 0.0 ? finish.x : v_finish.z;
  s.roughness = v_finish.w < 0.0 ? finish.y : v_finish.w;
  return v_color * read_baseMap;
}

// Lays over a surface what effects have set for its part. `style` is where src/render/records.ts has put that.
void applyStyle(inout Surface s, int style) {
  vec4 color = dataTexel(style + 4);
  vec4 emissive = dataTexel(style + 5);
  vec4 finish = dataTexel(style + 6);
  s.color = mix(s.color, color.rgb * mix(vec3(1), s.color, dataTexel(style + 3).y), color.a);
  s.emissive = mix(s.emissive, emissive.rgb, emissive.a);
  s.metalness = mix(s.metalness, finish.x, finish.y);
  s.roughness = mix(s.roughness, finish.z, finish.w);
}
