import type { LiveScene } from '../../core/index.ts';

/** Notices when the camera has moved or the picture has changed size. */
export class ViewWatcher {
  private readonly last = new Float64Array(18);

  /** Call it once in each frame. */
  hasChanged({ camera: { viewProjection }, width, height }: LiveScene): boolean {
    const { last } = this;
    let isSame = last[16] === width && last[17] === height;
    for (let at = 0; at < 16; at++) isSame &&= last[at] === viewProjection[at];
    last.set(viewProjection);
    last[16] = width;
    last[17] = height;
    return !isSame;
  }
}
