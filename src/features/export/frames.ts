import { paintBackgrounds } from './background.ts';
import { paintOverlays } from './overlays.ts';
import type { OfflineSession } from './session.ts';

/** Puts a film's frames on one opaque canvas, one after another. */
export class FrameRenderer {
  private readonly context: CanvasRenderingContext2D;
  /** The last picture that was drawn, and the scene's `pictureRevision` as that frame began. */
  private last?: { picture: HTMLCanvasElement; revision: number };

  constructor(
    private readonly session: OfflineSession,
    private readonly canvas: HTMLCanvasElement,
    private readonly backgrounds: string[],
    private readonly hasLabels: boolean,
  ) {
    this.context = canvas.getContext('2d')!;
  }

  render(): void {
    const { session, canvas, context } = this;
    const { scene } = session;
    const revision = scene.pictureRevision;
    // Most of a guide's frames wait for the reader, and cost nothing.
    if (revision !== this.last?.revision) this.last = { picture: session.draw(), revision };
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(this.last.picture, 0, 0);
    if (this.hasLabels) paintOverlays(scene, canvas);
    paintBackgrounds(context, this.backgrounds);
    scene.plugins.call('flush');
  }

  copy(): HTMLCanvasElement {
    const copy = this.canvas.cloneNode() as HTMLCanvasElement;
    copy.getContext('2d')!.drawImage(this.canvas, 0, 0);
    return copy;
  }

  /** Lays a share of another frame over this one. */
  blend(other: HTMLCanvasElement, share: number): void {
    const { context } = this;
    context.globalAlpha = share;
    context.drawImage(other, 0, 0);
    context.globalAlpha = 1;
  }
}
