// Fetched only for a shader that includes a scriptable pipeline's library.
export { default as srp } from './srp.hlsl?raw';
export { default as urp } from './urp.hlsl?raw';
export { default as urpLighting } from './urp-lighting.hlsl?raw';
export { default as transforms } from './transforms.hlsl?raw';
export { default as urpBrdf } from './urp-brdf.hlsl?raw';
