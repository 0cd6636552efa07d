// The package's main file brings its encoder too, which needs Node's Buffer.
declare module 'jpeg-js/lib/decoder.js' {
  export { decode as default } from 'jpeg-js';
}
