// UnityStandardBRDF.cginc and UnityStandardUtils.cginc: how the Standard shader's surface reflects light.

#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#define BRDF2_Unity_PBS BRDF1_Unity_PBS
#define BRDF3_Unity_PBS BRDF1_Unity_PBS

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float LambertTerm(float3 normal, float3 light) { return DotClamped(normal, light); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
genType Pow5(genType x) { return pow(x, 5); }
float LerpOneTo(float value, float amount) { return lerp(1, value, amount); }
float3 Unity_SafeNormalize(float3 direction) { return __safeNormalize(direction); }
float3 UnpackScaleNormal(float4 texel, float scale) { return __unpackNormal(texel, scale); }
float3 NormalizePerPixelNormal(float3 normal) { return normalize(normal); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float side) {
  return float3x3(tangent, cross(normal, tangent) * side * unity_WorldTransformParams.w, normal);
}

float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 center, float4 low, float4 high) {
  return direction;
}

float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }

float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 position) {
  return ambient + __ambient(float4(normal, 1));
}

float SmoothnessToRoughness(float smoothness) { return pow(1 - smoothness, 2); }
float SpecularStrength(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float unreflected) {
  specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
  unreflected = OneMinusReflectivityFromMetallic(metallic);
  return albedo * unreflected;
}

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float unreflected) {
  unreflected = 1 - SpecularStrength(specular);
  return albedo * unreflected;
}

// Glass keeps its reflections however clear it is, and hides what is behind by as much as it reflects.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float unreflected, out float coverage) {
  coverage = alpha;
#ifdef _ALPHAPREMULTIPLY_ON
  diffuse *= alpha;
  coverage = 1 - unreflected * (1 - alpha);
#endif
  return diffuse;
}

// The terms of Disney's diffuse, and of a GGX highlight with Schlick's Fresnel and Smith's joint visibility.
float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, pow(1 - cosine, 5)); }
float3 FresnelTerm(float3 facing, float cosine) { return FresnelLerp(facing, 1, cosine); }

float DisneyDiffuse(float nv, float nl, float lh, float perceptual) {
  float2 scatter = 1 + (2 * lh * lh * perceptual - 0.5) * pow(1 - float2(nl, nv), 5);
  return scatter.x * scatter.y;
}

float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
  return 0.5 / (lerp(2 * nl * nv, nl + nv, roughness) + 1e-5);
}

float GGXTerm(float nh, float roughness) {
  float square = roughness * roughness;
  return square / UNITY_PI / (pow(nh * nh * (square - 1) + 1, 2) + 1e-7);
}

float4 BRDF1_Unity_PBS(
  float3 diffuse, float3 specular, float unreflected, float smoothness, float3 normal, float3 view, UnityLight light,
  UnityIndirect indirect
) {
  float3 halfway = __safeNormalize(light.dir + view);
  float nv = abs(dot(normal, view)), nl = DotClamped(normal, light.dir), lh = DotClamped(light.dir, halfway);
  float perceptual = 1 - smoothness, roughness = max(perceptual * perceptual, 0.002);
  float highlight = SmithJointGGXVisibilityTerm(nl, nv, roughness) * GGXTerm(DotClamped(normal, halfway), roughness) * UNITY_PI;
#ifdef UNITY_COLORSPACE_GAMMA
  highlight = sqrt(max(highlight, 1e-4));
  float reflected = 1 - 0.28 * roughness * perceptual;
#else
  float reflected = 1 / (roughness * roughness + 1);
#endif
#ifdef _SPECULARHIGHLIGHTS_OFF
  highlight = 0;
#endif
  float3 direct = diffuse * DisneyDiffuse(nv, nl, lh, perceptual) + any(specular) * highlight * FresnelTerm(specular, lh);
  float3 mirror = reflected * FresnelLerp(specular, saturate(smoothness + 1 - unreflected), nv);
  return float4(direct * light.color * nl + diffuse * indirect.diffuse + mirror * indirect.specular, 1);
}
