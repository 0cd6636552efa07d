import type { Plugin } from 'vite';

/** Of the IO class we use only `readJSON`. Bundlers cannot drop a method, and these bring in the whole writer. */
const UNUSED = [
  /\tasync read\(uri\) \{[^]*?(?=\tasync readJSON\()/,
  /\tasync binaryToJSON\([^]*?(?=\t_readResourcesInternal\(jsonDoc\) \{)/,
  /\t_binaryToJSON\(glb\) \{[^]*?(?=^\};)/m,
  /import\("node:fs"\), import\("node:path"\)/,
];

/** Trims glTF-Transform to its reader. */
export const gltfReaderPlugin = (): Plugin => ({
  name: 'gltf-reader',
  apply: 'build',
  enforce: 'pre',
  transform(code, id) {
    if (!id.endsWith('/@gltf-transform/core/dist/index.js')) return null;
    return UNUSED.reduce((rest, part) => {
      if (!part.test(rest)) this.error(`glTF-Transform has changed: nothing matches ${part}`);
      return rest.replace(part, '');
    }, code);
  },
});
