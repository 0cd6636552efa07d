// 0: base colour
// 1: emissive colour, alpha cutoff
// 2: metalness, roughness, normal scale, occlusion strength
// 3: specular colour, whether it is a specular-glossiness material
// 4: how much its bright parts light themselves
// 5 on: for each map, the row for u with the UV set, and the row for v with whether the map is there
uniform vec4 u_material[15];
uniform sampler2D u_surfaceMap;
uniform sampler2D u_normalMap;
uniform sampler2D u_occlusionMap;
uniform sampler2D u_emissiveMap;

vec4 uvSets;
// How far the uv stage has moved the picture.
vec2 uvShift;

bool hasMap(int map) {
  return u_material[6 + map * 2].w > 0.0;
}

// With v pointing up the picture.
vec2 mapUv(int map) {
  vec4 uRow = u_material[5 + map * 2];
  vec3 uv = vec3(uRow.w > 0.0 ? uvSets.zw : uvSets.xy, 1);
  return vec2(dot(uRow.xyz, uv), 1.0 - dot(u_material[6 + map * 2].xyz, uv)) * v_tiling.xy + v_tiling.zw;
}

vec4 readMap(sampler2D picture, int map) {
  if (!hasMap(map)) return vec4(1);
  vec2 uv = mapUv(map) + uvShift;
  return texture(picture, vec2(uv.x, 1.0 - uv.y));
}

// Each face takes the picture from the side of the model's box that it faces most.
vec2 projectUv(vec3 p, float side) {
  vec3 n = cross(dFdx(p), dFdy(p)) * side;
  vec3 size = abs(n) * vec3(1, 1.001, 1.002);
  if (size.x > max(size.y, size.z)) return 0.5 - vec2(p.z * sign(n.x), p.y);
  return 0.5 + (size.y > size.z ? vec2(p.x, p.z * sign(n.y)) : vec2(p.x * sign(n.z), -p.y));
}

vec3 applyNormalMap(vec3 normal, vec3 dx, vec3 dy) {
  vec3 tangent = v_tangent.xyz;
  vec3 bitangent = cross(normal, tangent) * v_tangent.w;
  vec2 uv = mapUv(2);
  vec2 ux = dFdx(uv);
  vec2 uy = dFdy(uv);
  if (tangent == vec3(0)) {
    float turn = sign(ux.x * uy.y - ux.y * uy.x);
    tangent = (dx * uy.y - dy * ux.y) * turn;
    bitangent = (dy * ux.x - dx * uy.x) * turn;
  }
  vec3 bump = (readMap(u_normalMap, 2).xyz * 2.0 - 1.0) * vec3(u_material[2].zz, 1);
  tangent = unit(tangent - normal * dot(normal, tangent));
  bitangent = unit(bitangent - normal * dot(normal, bitangent));
  return unit(mat3(tangent, bitangent, normal) * bump);
}

#ifndef UNLIT
// Linear light in, linear light out.
vec3 light(Surface s, vec3 base) {
  float occlusion = 1.0;
  vec3 emissive = u_material[1].rgb;
  vec4 map = vec4(1);
  bool glossy = false;
#ifdef MAPS
  occlusion = mix(1.0, readMap(u_occlusionMap, 3).r, u_material[2].w);
  emissive *= readMap(u_emissiveMap, 4).rgb;
  map = readMap(u_surfaceMap, 1);
  glossy = u_material[3].w > 0.0;
#endif
#ifdef LAMBERT
  vec3 lit = u_ambient * u_softAmbient * occlusion + u_lightColor * max(dot(s.normal, u_lightDirection), 0.0);
  lit = base * lit + emissive;
#else
  float roughness = glossy ? 1.0 - (1.0 - u_material[2].y) * map.a : u_material[2].y * map.g;
  float metalness = v_finish.x < 0.0 ? u_material[2].x * map.b : v_finish.x;
  vec3 f0 = mix(vec3(0.04), base, metalness);
  if (glossy && v_finish.x < 0.0) {
    f0 = u_material[3].rgb * map.rgb;
    metalness = max(f0.r, max(f0.g, f0.b));
  }
  mat3 studio = mat3(u_azimuth.y, 0, u_azimuth.x, 0, 1, 0, -u_azimuth.x, 0, u_azimuth.y);
  vec3 lit = toneMap(emissive + shadePbr(base * (1.0 - metalness), f0, v_finish.y < 0.0 ? roughness : v_finish.y,
    occlusion, s.normal, s.view, studio, u_lightDirection, u_lightColor, u_ambient));
#endif
  return mix(lit, base, u_material[4].x * smoothstep(0.03, 0.35, max(base.r, max(base.g, base.b))));
}
#endif

vec4 packBytes(uint value) {
  return vec4(uvec4(value) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

void main() {
  int record = int(v_finish.z);
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 dx = dFdx(v_position);
  vec3 dy = dFdy(v_position);
#ifdef PROJECT
  uvSets = projectUv(v_uv.xyz, side).xyxy;
#else
  uvSets = v_uv;
#endif

  Surface s = surfaceAt(v_onFace + u_anchor, unit(v_normal), mapUv(0));
  s.front = gl_FrontFacing;
  if (s.normal == vec3(0)) s.normal = u_draw[2].z > 0.0 ? unit(cross(unit(dx), unit(dy))) * side : s.view;
  vec3 frontNormal = s.normal;
  s.normal *= side;

  uvShift = -s.uv;
  runUv(s, record);
  uvShift += s.uv;
#ifdef MAPS
  if (hasMap(2)) s.normal = applyNormalMap(frontNormal, dx, dy) * side;
#endif

  vec4 base = u_material[0] * v_color * readMap(u_baseMap, 0);
  s.color = s.base = toSrgb(base.rgb) * v_tint.rgb;
  s.alpha = mix(1.0, base.a, u_draw[2].x) * v_tint.a;
#ifdef NEAREST
  float slack = fwidth(gl_FragCoord.z) + 1e-6;
#endif

#ifdef PASS
  runPass(s, record);
#else
  runColor(s, record);
  s.base = s.color;
#ifndef UNLIT
  if (u_output == 0) s.color = toSrgb(light(s, toLinear(clamp(s.color, 0.0, 1.0))));
#endif
#endif
  runGlow(s, record);
  s.color = clamp(s.color, 0.0, 1.0);
  runAlpha(s, record);

  // A shader that never discards lets the GPU skip hidden fragments, so only those that must have these lines.
#ifdef DISCARD
  bool outside = s.alpha < u_draw[1].x || s.alpha >= u_draw[1].y;
  if (base.a < u_material[1].w || outside && u_output != 1) discard;
#endif
#ifdef NEAREST
  // The four corners make room for samples that another surface covers at an edge.
  if (u_draw[2].y > 0.0 && u_output != 1) {
    float nearest = max(max(layerDepth(vec2(1)), layerDepth(vec2(-1))), max(layerDepth(vec2(1, -1)), layerDepth(vec2(-1, 1))));
    if (gl_FragCoord.z > max(nearest, layerDepth(vec2(0))) + slack) discard;
  }
#endif

  o_color = u_output == 2 ? packBytes(uint(record)) : vec4(clamp(s.color, 0.0, 1.0), 1) * clamp(s.alpha, 0.0, 1.0);
  o_depth = packBytes(floatBitsToUint(s.depth));
}
