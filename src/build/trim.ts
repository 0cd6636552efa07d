import type { Plugin } from 'vite';
import { blockOf, replaceOnce } from './source-edits.ts';

/** We only read documents that are already in memory. A bundler keeps unused methods, and the writer with them. */
const unusedInGltfTransform = [
  ...['read', 'readAsJSON', 'binaryToJSON', 'readBinary', 'writeJSON', 'writeBinary'].map((name) => `async ${name}`),
  'async _readResourcesExternal',
  '_binaryToJSON',
  'var NodeIO',
];

/** Helps the bundler to leave out what the product never uses of its dependencies. */
export const trimPlugin = (): Plugin => ({
  name: 'trim',
  enforce: 'pre',
  transform(code, id) {
    // gl-matrix makes some functions in closures that look like side effects.
    if (id.includes('/gl-matrix/')) return code.replace(/^export var \w+ = (?=function \(\))/gm, '$&/*@__PURE__*/');
    // Importing `lit` would bring in its templates, used or not.
    if (/\/node_modules\/lit(-html|-element)?\//.test(id)) return { moduleSideEffects: false };
    if (!id.includes('/@gltf-transform/core/')) return;
    const stub = (start: string) => (start.startsWith('var') ? `${start} = class {}` : '');
    return unusedInGltfTransform.reduce((text, start) => replaceOnce(text, blockOf(text, start), stub(start)), code);
  },
});
