/** regl's build without argument checks, bound to the code that src/build/regl-plugin.ts has recorded. */
declare module 'regl/dist/regl.min.js' {
  export { default } from 'regl';
}
