import type { Resource } from './resources.ts';
import type { Bindings } from './bindings.ts';
import type { Format, Texture } from './texture.ts';

/** Somewhere to draw that is not the canvas. */
export class Framebuffer implements Resource {
  readonly handle: WebGLFramebuffer;
  readonly textures: Texture[];
  private readonly gl: WebGL2RenderingContext;

  /** Colours come first, in the order of a shader's outputs, and then any depth. It is left bound. */
  constructor(bindings: Bindings, textures: Texture[]) {
    const gl = (this.gl = bindings.gl);
    this.textures = textures;
    const depthPoints: Partial<Record<Format, number>> = {
      depth: gl.DEPTH_ATTACHMENT,
      depthStencil: gl.DEPTH_STENCIL_ATTACHMENT,
    };
    const points = textures.map(({ format }, at) => depthPoints[format] ?? gl.COLOR_ATTACHMENT0 + at);
    this.handle = gl.createFramebuffer();
    bindings.bindFramebuffer(this.handle);
    textures.forEach(({ handle }, at) => gl.framebufferTexture2D(gl.FRAMEBUFFER, points[at], gl.TEXTURE_2D, handle, 0));
    gl.drawBuffers(points.filter((_, at) => !depthPoints[textures[at].format]));
  }

  /** Makes it at least this large, or with `exactly`, just so. */
  fit(width: number, height: number, exactly?: boolean): this {
    for (const texture of this.textures) {
      const across = exactly ? width : Math.max(width, texture.width);
      const up = exactly ? height : Math.max(height, texture.height);
      if (across !== texture.width || up !== texture.height) texture.fill(across, up);
    }
    return this;
  }

  /** Gives up its textures, which live on. */
  detach(): void {
    this.gl.deleteFramebuffer(this.handle);
  }

  destroy(): void {
    this.detach();
    for (const texture of this.textures) texture.destroy();
  }
}
