// KHR_materials_specular and KHR_materials_ior: what a non-metal mirrors head on, and at a grazing angle.
void setSpecular(out vec3 f0, out float f90) {
  f90 = m_specular * specularTexel.a;
  f0 = min(m_specularColor * specularTexel.rgb, 1.0) * f90;
}
