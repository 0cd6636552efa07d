// Reads the maps of glTF's material extensions ahead of the lighting, which can take no derivatives.
// What a material lacks is 1, and what no layer uses is dropped by the compiler.
float transmissionTexel, thicknessTexel, clearcoatTexel, clearcoatRoughnessTexel, iridescenceTexel, filmThicknessTexel;
// Each has its colour, and then its roughness or its strength.
vec4 sheenTexel, specularTexel;
vec3 clearcoatBump, anisotropyTexel;
mat3 clearcoatFrame, anisotropyFrame;

void readLayers() {
  transmissionTexel = read_transmissionMap.r;
  thicknessTexel = read_thicknessMap.g;
  clearcoatTexel = read_clearcoatMap.r;
  clearcoatRoughnessTexel = read_clearcoatRoughnessMap.g;
  clearcoatBump = read_clearcoatNormalMap.xyz * 2.0 - 1.0;
  if (has_clearcoatNormalMap) clearcoatFrame = tangentFrame(uv_clearcoatNormalMap);
  iridescenceTexel = read_iridescenceMap.r;
  filmThicknessTexel = read_filmThicknessMap.g;
  sheenTexel = vec4(read_sheenColorMap.rgb, read_sheenRoughnessMap.a);
  specularTexel = vec4(read_specularColorMap.rgb, read_specularMap.a);
#ifdef ANISOTROPY
  anisotropyTexel = has_anisotropyMap ? read_anisotropyMap.rgb * vec3(2, 2, 1) - vec3(1, 1, 0) : vec3(1, 0, 1);
  anisotropyFrame = tangentFrame(uv_anisotropyMap);
#endif
}
