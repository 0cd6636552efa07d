export const OURS = 'effect-scene';
export const VIEWER = 'model-viewer';
export const THREE = 'three.js';
export const XEOKIT = 'xeokit';

/** The only format that model-viewer reads. */
export const isGltf = (model) => /\.gl(b|tf)$/i.test(model);
