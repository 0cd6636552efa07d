// What Unity defines for every program. A shader sees Unity 2022 on Direct3D 11.
#define SHADER_API_D3D11 1
#define SHADER_API_DESKTOP 1
#define SHADER_TARGET 25
#define UNITY_VERSION 202230
#define UNITY_COMPILER_HLSL 1
#define UNITY_PBS_USE_BRDF1 1

// HLSL's own, but easily written in HLSL.
float4 lit(float nl, float nh, float power) { return float4(1, max(nl, 0), nl < 0 ? 0 : pow(nh, power), 1); }
