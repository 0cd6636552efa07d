// URP's BRDF.hlsl, and the functions that shade a whole fragment.

static const float4 kDielectricSpec = float4(0.04, 0.04, 0.04, 0.96);
static const float4 kDieletricSpec = kDielectricSpec;

struct BRDFData {
  float3 albedo, diffuse, specular;
  float reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

float OneMinusReflectivityMetallic(float metallic) { return 0.96 * (1 - metallic); }
float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }

void InitializeBRDFData(
  float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData brdf
) {
#ifdef _SPECULAR_SETUP
  float reflectivity = ReflectivitySpecular(specular);
#else
  float reflectivity = 1 - OneMinusReflectivityMetallic(metallic);
  specular = lerp(0.04, albedo, metallic);
#endif
  float roughness = max(Sq(1 - smoothness), HALF_MIN_SQRT);
  BRDFData made = {
    albedo, AlphaPremultiply(albedo * (1 - reflectivity), alpha), specular, reflectivity, 1 - smoothness,
    roughness, Sq(roughness), saturate(smoothness + reflectivity), roughness * 4 + 2, Sq(roughness) - 1
  };
  brdf = made;
}

void InitializeBRDFData(SurfaceData surface, out BRDFData brdf) {
  InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// A GGX highlight, with visibility and Fresnel approximated together.
float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 light, float3 view) {
  float3 halfway = __safeNormalize(light + view);
  float spread = Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne + 1.00001;
  return brdf.roughness2 / (Sq(spread) * max(Sq(saturate(dot(light, halfway))), 0.1) * brdf.normalizationTerm);
}

float3 DirectBRDF(BRDFData brdf, float3 normal, float3 light, float3 view) {
#ifdef _SPECULARHIGHLIGHTS_OFF
  return brdf.diffuse;
#else
  return brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, light, view);
#endif
}

#define DirectBDRF DirectBRDF

float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel) {
  return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (brdf.roughness2 + 1);
}

float3 EnvironmentBRDF(BRDFData brdf, float3 diffuse, float3 specular, float fresnel) {
  return diffuse * brdf.diffuse + specular * EnvironmentBRDFSpecular(brdf, fresnel);
}

float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 normal, float3 view) {
  float3 mirrored = GlossyEnvironmentReflection(reflect(-view, normal), brdf.perceptualRoughness, 1);
  return EnvironmentBRDF(brdf, baked, mirrored, pow(1 - saturate(dot(normal, view)), 4)) * occlusion;
}

float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 position, float3 normal, float3 view) {
  return GlobalIllumination(brdf, baked, occlusion, normal, view);
}

float3 LightingLambert(float3 color, float3 light, float3 normal) { return color * saturate(dot(normal, light)); }

float3 LightingSpecular(float3 color, float3 light, float3 normal, float3 view, float4 specular, float power) {
  return color * specular.rgb * pow(saturate(dot(normal, __safeNormalize(light + view))), max(power, 1e-6));
}

float3 LightingPhysicallyBased(
  BRDFData brdf, float3 color, float3 light, float attenuation, float3 normal, float3 view
) {
  return DirectBRDF(brdf, normal, light, view) * LightingLambert(color * attenuation, light, normal);
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 view, bool matte = false) {
  brdf.specular *= !matte;
  return LightingPhysicallyBased(brdf, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation, normal, view);
}

float4 UniversalFragmentPBR(
  InputData input, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion,
  float3 emission, float alpha
) {
  BRDFData brdf;
  InitializeBRDFData(albedo, metallic, specular, smoothness, alpha, brdf);
  float3 direct = LightingPhysicallyBased(brdf, GetMainLight(input.shadowCoord), input.normalWS, input.viewDirectionWS);
  __emit(emission);
  return float4(direct + GlobalIllumination(brdf, input.bakedGI, occlusion, input.normalWS, input.viewDirectionWS) + emission, alpha);
}

float4 UniversalFragmentPBR(InputData input, SurfaceData s) {
  return UniversalFragmentPBR(input, s.albedo, s.metallic, s.specular, s.smoothness, s.occlusion, s.emission, s.alpha);
}

#define LightweightFragmentPBR UniversalFragmentPBR

float4 UniversalFragmentBlinnPhong(
  InputData input, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha, float3 normal = 0
) {
  Light light = GetMainLight(input.shadowCoord);
  light.color *= light.shadowAttenuation;
  float3 color = AlphaPremultiply(albedo, alpha) * (input.bakedGI + LightingLambert(light.color, light.direction, input.normalWS));
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
  color += LightingSpecular(light.color, light.direction, input.normalWS, input.viewDirectionWS, specular, exp2(10 * smoothness + 1));
#endif
  __emit(emission);
  return float4(color + emission, alpha);
}

float4 UniversalFragmentBlinnPhong(InputData input, SurfaceData s) {
  return UniversalFragmentBlinnPhong(input, s.albedo, float4(s.specular, 1), s.smoothness, s.emission, s.alpha);
}

float4 UniversalFragmentBakedLit(InputData input, float3 albedo, float alpha, float3 normal) {
  return float4(albedo * input.bakedGI, alpha);
}

float4 UniversalFragmentUnlit(InputData input, float3 albedo, float alpha) { return float4(albedo, alpha); }
float4 UniversalFragmentUnlit(InputData input, SurfaceData s) { return float4(s.albedo + s.emission, s.alpha); }
