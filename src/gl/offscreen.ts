import type { Texture2D } from 'regl';
import type { Gpu } from './gpu.ts';
import type { Resource } from './resources.ts';

/** regl's own framebuffers know nothing of WebGL 2's formats, so ours attach its textures by their handles. */
export const handleOf = (texture: Texture2D): WebGLTexture =>
  (texture as unknown as { _texture: { texture: WebGLTexture } })._texture.texture;

export const depthTexture = (gpu: Gpu): Texture2D => gpu.regl.texture({ format: 'depth', type: 'uint32', radius: 1 });

/** Somewhere to draw that is not the canvas. It owns its textures. */
export class Offscreen implements Resource {
  readonly framebuffer: WebGLFramebuffer;
  readonly textures: Texture2D[];
  private readonly gl: WebGL2RenderingContext;

  /** It is left bound. `attachments` gives each texture by its attachment point. */
  constructor({ gl }: Gpu, attachments: [point: number, texture: Texture2D][]) {
    this.gl = gl;
    this.textures = attachments.map(([, texture]) => texture);
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    for (const [point, texture] of attachments) {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, handleOf(texture), 0);
    }
  }

  /** Binds it, first growing it to at least this size. */
  bind(width: number, height: number): void {
    for (const texture of this.textures) growTexture(texture, width, height);
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
    this.gl.viewport(0, 0, width, height);
  }

  destroy(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    for (const texture of this.textures) texture.destroy();
  }
}

function growTexture(texture: Texture2D, width: number, height: number): void {
  if (texture.width < width || texture.height < height) {
    texture.resize(Math.max(width, texture.width), Math.max(height, texture.height));
  }
}
