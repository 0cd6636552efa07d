// Adds four lights to each point's sums of the light that it could get, and of the light that is hidden from it.
// The outputs are: hidden and offered light on a matt surface, each with its solid angle; for a glossy one, hidden and
// offered light and the hidden solid angle, with the key lights; and what open blockers would send, with the hidden key lights.
layout(location = 2) out vec4 o_gloss;
layout(location = 3) out vec4 o_rest;

uniform sampler2D u_map0, u_map1, u_map2, u_map3;
// For each: its direction and spread; its map's x axis and the turn of its samples; its power and solid angle;
// and the radiance of a white surface with its back to it, and whether it is a piece of the key light.
uniform vec4 u_areaLights[16];

void addLight(sampler2D map, int at, Point p, vec4 lobe, inout mat4 sums) {
  vec4 light = u_areaLights[at];
  vec4 power = u_areaLights[at + 2];
  vec4 behind = u_areaLights[at + 3];
  // A smooth normal may lean toward a light that its flat face hides. That light says nothing of shadows.
  float weight = smoothstep(0.02, 0.1, dot(p.face, light.xyz)) * coverage(p);
  if (weight == 0.0) return;
  float hidden = hiddenShare(map, light, u_areaLights[at + 1].xyz, p, u_areaLights[at + 1].w, 2);
  float matt = weight * max(dot(p.normal, light.xyz), 0.0);
  float gloss = weight * exp((dot(lobe.xyz, light.xyz) - 1.0) * lobe.w) * (matt + 0.1) * lobe.w;
  vec3 bounced = hidden * power.w * behind.rgb;
  sums[0] += power * matt * hidden;
  sums[1] += power * matt;
  sums[2] += vec4(vec3(vec2(hidden, 1) * luminance(power.rgb), hidden * power.w) * gloss, weight * behind.w);
  sums[3] += vec4(bounced * matt, hidden * weight * behind.w);
}

void main() {
  Point p;
  if (!findPoint(p)) discard;
  float roughness = roughnessIn(texelFetch(u_albedos, ivec2(gl_FragCoord.xy), 0));
  float alpha = roughness * roughness;
  // A reflection is never taken as sharper than the lights are far apart.
  vec4 lobe = vec4(unit(mix(reflect(-p.view, p.normal), p.normal, alpha * alpha)), 1.0 / (0.025 + 2.0 * alpha * alpha));
  mat4 sums = mat4(0);
  addLight(u_map0, 0, p, lobe, sums);
  addLight(u_map1, 4, p, lobe, sums);
  addLight(u_map2, 8, p, lobe, sums);
  addLight(u_map3, 12, p, lobe, sums);
  o_color = sums[0];
  o_depth = sums[1];
  o_gloss = sums[2];
  o_rest = sums[3];
}
