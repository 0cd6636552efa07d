// Fetched only for a shader that includes a part of one of Unity's own shaders.
export { default as blit } from './blit.hlsl?raw';
export { default as postprocessing } from './postprocessing.hlsl?raw';
export { default as sprites } from './sprites.hlsl?raw';
export { default as standard } from './standard.hlsl?raw';
export { default as ui } from './ui.hlsl?raw';
export { default as urpPasses } from './urp-passes.hlsl?raw';
