import type { Resource } from './resources.ts';
import type { Bindings } from './bindings.ts';
import type { Format, Texture } from './texture.ts';

/** One of ours, or one that the browser owns, as a WebXR layer's. */
export type Drawable = Pick<Framebuffer, 'handle'>;

export class Framebuffer implements Resource {
  readonly handle: WebGLFramebuffer;

  /** Colours come first, in the order of a shader's outputs, and then any depth. It is left bound. */
  constructor(
    private readonly bindings: Bindings,
    readonly textures: Texture[],
    level = 0,
  ) {
    const { gl } = bindings;
    const depthPoints: Partial<Record<Format, number>> = {
      depth: gl.DEPTH_ATTACHMENT,
      depth16: gl.DEPTH_ATTACHMENT,
      depthStencil: gl.DEPTH_STENCIL_ATTACHMENT,
    };
    const points = textures.map(({ format }, at) => depthPoints[format] ?? gl.COLOR_ATTACHMENT0 + at);
    this.handle = gl.createFramebuffer();
    bindings.bindFramebuffer(this.handle);
    textures.forEach(({ handle }, at) =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, points[at], gl.TEXTURE_2D, handle, level),
    );
    gl.drawBuffers(points.filter((_, at) => !depthPoints[textures[at].format]));
  }

  /** Grows its textures to this size. With `exactly`, it shrinks them too. */
  fit(width: number, height: number, exactly?: boolean): this {
    for (const texture of this.textures) {
      const newWidth = exactly ? width : Math.max(width, texture.width);
      const newHeight = exactly ? height : Math.max(height, texture.height);
      if (newWidth !== texture.width || newHeight !== texture.height) texture.fill(newWidth, newHeight);
    }
    return this;
  }

  /** Deletes it, but not its textures. */
  detach(): void {
    this.bindings.gl.deleteFramebuffer(this.handle);
  }

  destroy(): void {
    this.detach();
    for (const texture of this.textures) texture.destroy();
  }
}
