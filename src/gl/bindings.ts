/** Remembers what is bound, so that nothing is bound twice. */
export class Bindings {
  readonly gl: WebGL2RenderingContext;
  readonly anisotropy: EXT_texture_filter_anisotropic | null;
  /** `undefined` while reading and drawing may go to different ones. */
  framebuffer?: WebGLFramebuffer | null;
  private readonly bound: WebGLTexture[] = [];
  private active = -1;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.anisotropy = gl.getExtension('EXT_texture_filter_anisotropic');
  }

  /** Without a `unit`, binds it to the active one, to be changed. */
  bind(handle: WebGLTexture, unit = Math.max(this.active, 0)): void {
    const { gl } = this;
    if (this.bound[unit] === handle) return;
    if (this.active !== unit) gl.activeTexture(gl.TEXTURE0 + (this.active = unit));
    gl.bindTexture(gl.TEXTURE_2D, (this.bound[unit] = handle));
  }
}
