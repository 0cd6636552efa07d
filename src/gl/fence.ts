/** Tells, without waiting, whether the GPU has done all that it was given before. */
export class Fence {
  private handle: WebGLSync | null;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.handle = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  /** It changes only between tasks. Losing the context also makes it true. */
  get isPassed(): boolean {
    const { gl, handle } = this;
    if (handle && gl.clientWaitSync(handle, 0, 0) !== gl.TIMEOUT_EXPIRED) this.destroy();
    return !this.handle;
  }

  destroy(): void {
    this.gl.deleteSync(this.handle);
    this.handle = null;
  }
}
