import { CLAMP_TO_EDGE, type CompressedImage, type TextureMap } from '../model/model.ts';
import type { Bindings } from './bindings.ts';
import type { Resource } from './resources.ts';

const RGBA = 0x1908;
const UNSIGNED_BYTE = 0x1401;
const NEAREST = 0x2600;
export const LINEAR = 0x2601;
export const TRILINEAR = 0x2703;
export const REPEAT = 0x2901;
/** Keeps textures sharp at glancing angles. More costs much time for little gain. */
export const ANISOTROPY = 4;

/** GL's internal format, format and type. */
const formats = {
  r8: [0x8229, 0x1903, UNSIGNED_BYTE],
  rg8: [0x822b, 0x8227, UNSIGNED_BYTE],
  rgba8: [0x8058, RGBA, UNSIGNED_BYTE],
  /** It is filtered, and read, in linear light. */
  srgb8: [0x8c43, RGBA, UNSIGNED_BYTE],
  /** It cannot be drawn to. */
  rgb9e5: [0x8c3d, 0x1907, 0x8c3e],
  rgba16f: [0x881a, RGBA, 0x140b],
  rgba32f: [0x8814, RGBA, 0x1406],
  depth: [0x81a6, 0x1902, 0x1405],
  depth16: [0x81a5, 0x1902, 0x1403],
  depthStencil: [0x88f0, 0x84f9, 0x84fa],
};
export type Format = keyof typeof formats;

/** GL numbers. By default a texture is clamped and not filtered. */
export type Sampling = Pick<TextureMap, 'wrapS' | 'wrapT' | 'minFilter' | 'magFilter'>;

/** Of a whole chain of mipmaps. */
export const levelCount = ({ width, height }: { width: number; height: number }): number =>
  32 - Math.clz32(width | height);

/** regl's own textures know none of WebGL 2's formats. */
export class Texture implements Resource {
  readonly handle: WebGLTexture;
  width = 0;
  height = 0;
  readonly hasMipmaps: boolean;

  constructor(
    protected readonly bindings: Bindings,
    readonly format: Format,
    sampling: Sampling = {},
  ) {
    const { gl, anisotropy } = bindings;
    const { wrapS = CLAMP_TO_EDGE, wrapT = CLAMP_TO_EDGE, minFilter = NEAREST, magFilter = NEAREST } = sampling;
    this.hasMipmaps = minFilter > LINEAR;
    this.handle = gl.createTexture();
    bindings.bindTexture(this.handle);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapT);
    if (anisotropy && minFilter === TRILINEAR && magFilter === LINEAR) {
      gl.texParameteri(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    }
  }

  /** Gives it a new size, and these texels or none. */
  fill(width: number, height: number, texels: ArrayBufferView | null = null): this {
    const { gl } = this.bindings;
    const [internal, format, type] = formats[this.format];
    this.bindings.bindTexture(this.handle);
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, format, type, texels);
    this.width = width;
    this.height = height;
    return texels ? this.updateMipmaps() : this;
  }

  /** Gives it immutable storage, which holds every mipmap and so spares the driver a copy. */
  allocate(width: number, height: number, levels?: number, format = formats[this.format][0]): this {
    const { gl } = this.bindings;
    this.width = width;
    this.height = height;
    this.bindings.bindTexture(this.handle);
    gl.texStorage2D(gl.TEXTURE_2D, levels ?? (this.hasMipmaps ? levelCount(this) : 1), format, width, height);
    return this;
  }

  /** Fills its storage, or some rows of it, from an image of the same size. */
  write(image: TexImageSource, top = 0, rows = Infinity): this {
    const { gl } = this.bindings;
    const { width, height } = this;
    this.bindings.bindTexture(this.handle);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, top);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, Math.min(rows, height - top), RGBA, UNSIGNED_BYTE, image);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
    return this;
  }

  fillCompressed({ width, height, levels, extensions, formats }: CompressedImage): this {
    const { gl } = this.bindings;
    const format = formats[+(this.format === 'srgb8')];
    // A restored context has its extensions turned off.
    for (const name of extensions) gl.getExtension(name);
    this.allocate(width, height, levels.length, format);
    levels.forEach((blocks, at) =>
      gl.compressedTexSubImage2D(gl.TEXTURE_2D, at, 0, 0, width >> at || 1, height >> at || 1, format, blocks),
    );
    return this;
  }

  /** Takes another's storage in place of its own. That one must not be used again. */
  adopt({ handle, format, width, height }: Texture): void {
    this.bindings.gl.deleteTexture(this.handle);
    Object.assign(this, { handle, format, width, height });
  }

  /** Replaces some rows by those of `texels`, which holds the whole texture. */
  fillRows(first: number, count: number, texels: Float32Array | Uint32Array): void {
    const { gl } = this.bindings;
    const { width, height } = this;
    const [, format, type] = formats[this.format];
    this.bindings.bindTexture(this.handle);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, width, count, format, type, texels, (first * texels.length) / height);
  }

  updateMipmaps(): this {
    const { gl } = this.bindings;
    this.bindings.bindTexture(this.handle);
    if (this.hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    return this;
  }

  destroy(): void {
    this.bindings.gl.deleteTexture(this.handle);
  }
}
