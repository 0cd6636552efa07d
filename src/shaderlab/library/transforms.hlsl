// SpaceTransforms.hlsl, and the ways between the screen and the world.

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetViewToWorldMatrix() { return unity_MatrixInvV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return glstate_matrix_projection; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0 ? -1 : 1; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }

float3 __turn(float3x3 transform, float3 direction, bool unit) {
  direction = mul(transform, direction);
  return unit ? __safeNormalize(direction) : direction;
}

float3 TransformObjectToWorld(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1)); }
float3 TransformWorldToObject(float3 position) { return mul(unity_WorldToObject, float4(position, 1)); }
float3 TransformWorldToView(float3 position) { return mul(unity_MatrixV, float4(position, 1)); }
float3 TransformViewToWorld(float3 position) { return mul(unity_MatrixInvV, float4(position, 1)); }
float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }
float4 TransformWViewToHClip(float3 position) { return mul(glstate_matrix_projection, float4(position, 1)); }

float3 TransformObjectToWorldDir(float3 direction, bool unit = true) {
  return __turn(unity_ObjectToWorld, direction, unit);
}

float3 TransformWorldToObjectDir(float3 direction, bool unit = true) {
  return __turn(unity_WorldToObject, direction, unit);
}

float3 TransformWorldToViewDir(float3 direction, bool unit = false) { return __turn(unity_MatrixV, direction, unit); }

float3 TransformViewToWorldDir(float3 direction, bool unit = false) {
  return __turn(unity_MatrixInvV, direction, unit);
}

float3 TransformWorldToHClipDir(float3 direction, bool unit = false) { return __turn(unity_MatrixVP, direction, unit); }

float3 TransformWorldToViewNormal(float3 direction, bool unit = false) {
  return __turn(unity_MatrixV, direction, unit);
}

float3 TransformViewToWorldNormal(float3 direction, bool unit = false) {
  return __turn(unity_MatrixInvV, direction, unit);
}

float3 TransformObjectToWorldNormal(float3 direction, bool unit = true) {
  return __turn(transpose(unity_WorldToObject), direction, unit);
}

float3 TransformWorldToObjectNormal(float3 direction, bool unit = true) {
  return __turn(transpose(unity_ObjectToWorld), direction, unit);
}

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float side) {
  return float3x3(tangent, cross(normal, tangent) * side * GetOddNegativeScale(), normal);
}

float3 TransformTangentToWorld(float3 direction, float3x3 frame, bool unit = false) {
  return __turn(transpose(frame), direction, unit);
}

float3 TransformTangentToWorldDir(float3 direction, float3x3 frame, bool unit = false) {
  return __turn(transpose(frame), direction, unit);
}

float3 TransformWorldToTangent(float3 direction, float3x3 frame, bool unit = true) {
  return __turn(frame, direction, unit);
}

float3 TransformTangentToObject(float3 direction, float3x3 frame) {
  return TransformWorldToObjectNormal(mul(direction, frame));
}

// Clip space has y down, and screen coordinates have it up.
float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4((uv * 2 - 1) * float2(1, -1), depth, 1); }

float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 fromClip) {
  float4 position = mul(fromClip, ComputeClipSpacePosition(uv, depth));
  return position.xyz / position.w;
}

float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 fromClip) {
  return ComputeWorldSpacePosition(uv, depth, fromClip) * float3(1, 1, -1);
}

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip) {
  float4 clip = mul(toClip, float4(position, 1));
  return clip.xyz / clip.w * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0);
}

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip) {
  return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip);
}

float4 GetFullScreenTriangleVertexPosition(uint id, float depth = 1) {
  return float4(uint2(id & 1, id >> 1) * 4.0 - 1, depth, 1);
}

float2 GetFullScreenTriangleTexCoord(uint id) { return float2((id & 1) * 2, 1.0 - (id & 2)); }
