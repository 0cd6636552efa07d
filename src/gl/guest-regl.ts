import createRegl, { type DrawCommand, type Regl } from 'regl';
import { attributeNames, defaultOf } from './attributes.ts';
import { contextListeners } from './context.ts';
import type { Gpu } from './gpu.ts';
import { guestContext, type GuestHost, type Screen } from './guest-context.ts';

/** The texture units that every WebGL 2 context has for fragments, and that the built-in passes use. */
const TEXTURE_UNITS = 16;

/** Undoes whatever a guest may have set, with regl or behind its back. */
function restoreState({ gl, regl, bindings, uniformBuffer }: Gpu): void {
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, uniformBuffer);
  for (let unit = 0; unit < TEXTURE_UNITS; unit++) gl.bindSampler(unit, null);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
  gl.pixelStorei(gl.PACK_ALIGNMENT, 4);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL);
  for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL]) gl.pixelStorei(name, 0);
  for (const name of [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS]) gl.pixelStorei(name, 0);
  regl._refresh();
  bindings.forget();
  // These are the context's, and not part of any vertex array.
  attributeNames.forEach((name, location) => gl.vertexAttrib4fv(location, Array(4).fill(defaultOf(name))));
}

/**
 * An author's regl on the page's context. It and the built-in passes each cache GL's state, so whichever takes over
 * from the other sends all of its state again. Each tag has its own, so that destroying it frees all that the tag made.
 */
export class GuestRegl implements GuestHost {
  readonly regl: Regl;
  readonly vertexArray: WebGLVertexArrayObject;
  isDrawing = false;
  isDestroyed = false;
  private isInUse = false;
  private hasContext = false;

  /** `changed` is called after the author has used it at a time of their own, such as when an image has loaded. */
  constructor(
    private readonly gpu: Gpu,
    public screen: Screen,
    private readonly changed: () => void,
  ) {
    this.vertexArray = gpu.gl.createVertexArray();
    const [gl, extensions] = guestContext(gpu.gl, this);
    try {
      this.regl = this.use(() => createRegl({ gl, extensions }));
    } catch (error) {
      gpu.gl.deleteVertexArray(this.vertexArray);
      if (!(error instanceof EvalError)) throw error;
      throw new Error("regl needs 'unsafe-eval' in the page's Content-Security-Policy", { cause: error });
    }
    contextListeners.add(this.destroy);
  }

  /** Runs something that calls its regl. */
  use<T>(action: () => T): T {
    const { isInUse } = this;
    this.isInUse = true;
    try {
      this.enter();
      return action();
    } finally {
      this.isInUse = isInUse;
      if (!isInUse) this.leave();
    }
  }

  /** Runs something that may draw into a scene. */
  draw(screen: Screen, action: () => void): void {
    this.screen = screen;
    this.use(() => {
      // It counts regl's `tick`.
      this.regl.poll();
      this.isDrawing = true;
      action();
    });
  }

  enter(): boolean {
    if (this.hasContext || this.isDestroyed) return this.hasContext;
    const { gpu } = this;
    gpu.reclaim?.();
    gpu.reclaim = this.leave;
    this.hasContext = true;
    // A pick may have left one bound while it waits, and `regl.read()` would then fail.
    gpu.gl.bindBuffer(gpu.gl.PIXEL_PACK_BUFFER, null);
    gpu.gl.bindVertexArray(this.vertexArray);
    // regl is absent while it is being made.
    if (this.isInUse) this.regl?._refresh();
    else this.resume();
    return true;
  }

  readonly destroy = (): void => {
    if (this.isDestroyed) return;
    contextListeners.delete(this.destroy);
    this.use(() => this.regl.destroy());
    this.gpu.gl.deleteVertexArray(this.vertexArray);
    this.isDestroyed = true;
  };

  /** The author is in the middle of a call, perhaps in a framebuffer's scope, whose viewport must outlast the refresh. */
  private resume(): void {
    const { screen, regl } = this;
    // A refresh sets the viewport to the size of the screen.
    (regl.draw as DrawCommand)(({ viewportWidth, viewportHeight }) => {
      this.screen = { ...screen, width: viewportWidth, height: viewportHeight };
    });
    regl._refresh();
    this.screen = screen;
    queueMicrotask(this.changed);
  }

  private readonly leave = (): void => {
    if (!this.isInUse) this.isDrawing = false;
    if (!this.hasContext) return;
    this.hasContext = false;
    this.gpu.reclaim = undefined;
    restoreState(this.gpu);
  };
}
