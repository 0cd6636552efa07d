/** Remembers which program, framebuffer and textures are bound, so that nothing is bound twice. */
export class Bindings {
  readonly anisotropy: EXT_texture_filter_anisotropic | null;
  private program?: WebGLProgram;
  private framebuffer?: WebGLFramebuffer | null;
  private textures: WebGLTexture[] = [];
  private activeUnit?: number;
  /** One white texel, for a sampler that is given nothing. As a depth, it is the far plane. */
  private readonly white: WebGLTexture;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.anisotropy = gl.getExtension('EXT_texture_filter_anisotropic');
    this.white = gl.createTexture();
    this.bindTexture(this.white);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4).fill(255));
  }

  useProgram(program: WebGLProgram): void {
    if (this.program !== program) this.gl.useProgram(program);
    this.program = program;
  }

  bindFramebuffer(framebuffer: WebGLFramebuffer | null): void {
    if (this.framebuffer !== framebuffer) this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, framebuffer);
    this.framebuffer = framebuffer;
  }

  /** Without a `unit`, binds it to the active one, to be changed. */
  bindTexture(texture = this.white, unit = this.activeUnit ?? 0): void {
    const { gl } = this;
    if (this.textures[unit] === texture) return;
    if (this.activeUnit !== unit) gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    this.activeUnit = unit;
    this.textures[unit] = texture;
  }

  /** For after other code has used the context. */
  forget(): void {
    this.program = this.framebuffer = this.activeUnit = undefined;
    this.textures = [];
  }
}
