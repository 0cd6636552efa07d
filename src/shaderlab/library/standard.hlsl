// The programs that a copy of Unity's Standard shader names, from UnityStandardCoreForward.cginc and its relatives.
#include "lighting"

sampler2D _MainTex, _BumpMap, _MetallicGlossMap, _SpecGlossMap, _OcclusionMap, _EmissionMap, _ParallaxMap, _DetailMask, _DetailAlbedoMap;
float4 _Color, _EmissionColor, _MainTex_ST, _DetailAlbedoMap_ST;
float _Cutoff, _BumpScale, _Metallic, _Glossiness, _GlossMapScale, _OcclusionStrength, _Parallax;

struct __StandardVaryings { float4 clip : SV_POSITION; float4 uv; float3 position : WORLD; float3x3 frame; };

__StandardVaryings vertBase(appdata_tan input) {
  __StandardVaryings output = {
    UnityObjectToClipPos(input.vertex),
    TRANSFORM_TEX(input.texcoord, _MainTex),
    TRANSFORM_TEX(input.texcoord, _DetailAlbedoMap),
    __toWorld(input.vertex),
    CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(input.normal), __safeNormalize(mul((float3x3)unity_ObjectToWorld, input.tangent.xyz)), input.tangent.w)
  };
  return output;
}

float4 __standardAlbedo(float2 uv) {
  float4 albedo = tex2D(_MainTex, uv) * _Color;
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
  albedo.a = _Color.a;
#endif
#ifdef _ALPHATEST_ON
  clip(albedo.a - _Cutoff);
#endif
  return albedo;
}

// The specular colour or the metalness, and the smoothness in alpha.
float4 __standardFinish(float2 uv, float3 plain) {
#if defined(_METALLICGLOSSMAP)
  float4 finish = tex2D(_MetallicGlossMap, uv) * float4(1, 1, 1, _GlossMapScale);
#elif defined(_SPECGLOSSMAP)
  float4 finish = tex2D(_SpecGlossMap, uv) * float4(1, 1, 1, _GlossMapScale);
#else
  float4 finish = float4(plain, _Glossiness);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
  finish.a = tex2D(_MainTex, uv).a * _GlossMapScale;
#endif
  return finish;
}

// A shader picks the metallic workflow by defining UNITY_SETUP_BRDF_INPUT as this.
#define MetallicSetup 1

float4 fragBase(__StandardVaryings input) : SV_Target {
  UnityGIInput light = __lightAt(input.position, __mainShadow());
  float2 uv = input.uv.xy;
#ifdef _PARALLAXMAP
  uv += ParallaxOffset(tex2D(_ParallaxMap, uv).g, _Parallax, mul(input.frame, light.worldViewDir));
#endif
  float4 albedo = __standardAlbedo(uv);
#ifdef _DETAIL_MULX2
  albedo.rgb *= LerpWhiteTo(tex2D(_DetailAlbedoMap, input.uv.zw).rgb * unity_ColorSpaceDouble.rgb, tex2D(_DetailMask, uv).a);
#endif
  float3 normal = float3(0, 0, 1), specular, emission;
#ifdef _NORMALMAP
  normal = __unpackNormal(tex2D(_BumpMap, uv), _BumpScale);
#endif
#ifdef _EMISSION
  emission = tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
  __emit(emission);
#endif
  normal = normalize(mul(normal, input.frame));
  float unreflected;
#if UNITY_SETUP_BRDF_INPUT
  float4 finish = __standardFinish(uv, _Metallic);
  float3 diffuse = DiffuseAndSpecularFromMetallic(albedo.rgb, finish.r, specular, unreflected);
#else
  float4 finish = __standardFinish(uv, _SpecColor.rgb);
  specular = finish.rgb;
  float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(albedo.rgb, specular, unreflected);
#endif
  UnityGI gi = UnityGlobalIllumination(light, lerp(1, tex2D(_OcclusionMap, uv).g, _OcclusionStrength), finish.a, normal);
  return __standard(diffuse, specular, unreflected, finish.a, normal, albedo.a, light.worldViewDir, gi) + float4(emission, 0);
}

__StandardVaryings vertForwardBase(appdata_tan input) { return vertBase(input); }
float4 fragForwardBase(__StandardVaryings input) : SV_Target { return fragBase(input); }
__StandardVaryings vertShadowCaster(appdata_tan input) { return vertBase(input); }
float4 fragShadowCaster(__StandardVaryings input) : SV_Target { return __standardAlbedo(input.uv.xy); }
