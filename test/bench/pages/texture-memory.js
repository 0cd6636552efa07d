// Adds up what a page allocates for square textures of one size, which tells a model's maps from render targets.

/** S3TC's DXT1, ETC1, ETC2 without full alpha, and one-channel RGTC and EAC. Other compressed formats take a byte. */
const HALF_A_BYTE = [0x83f0, 0x83f1, 0x8c4c, 0x8c4d, 0x8d64, 0x9274, 0x9275, 0x9276, 0x9277, 0x8dbb, 0x9270];
/** R8 and RG8. */
const NARROW = { 0x8229: 1, 0x822b: 2 };
const WITH_MIPMAPS = 4 / 3;

/** Returns a function that gives the megabytes in use. */
export function watchTextures(side) {
  const context = WebGL2RenderingContext.prototype;
  const sizes = new Map();
  const after = (name, watch) => {
    const method = context[name];
    context[name] = function (...args) {
      method.apply(this, args);
      watch(this, ...args);
    };
  };
  const allocated = (gl, target, level, format, ...rest) => {
    const source = rest.at(-1);
    const [width, height] = source?.width ? [source.width, source.height] : rest;
    if (target !== gl.TEXTURE_2D || width !== side || height !== side) return;
    const isCompressed = gl.getParameter(gl.COMPRESSED_TEXTURE_FORMATS).includes(format);
    const texel = HALF_A_BYTE.includes(format) ? 0.5 : isCompressed ? 1 : (NARROW[format] ?? 4);
    sizes.set(gl.getParameter(gl.TEXTURE_BINDING_2D), side * side * texel * WITH_MIPMAPS);
  };
  for (const name of ['texImage2D', 'texStorage2D', 'compressedTexImage2D']) after(name, allocated);
  after('deleteTexture', (_, texture) => sizes.delete(texture));
  return () => [...sizes.values()].reduce((sum, bytes) => sum + bytes / 1e6, 0);
}
