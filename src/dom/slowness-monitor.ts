import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** In milliseconds. */
const SLOW_DOWNLOAD = 500;
/** In seconds. It is longer than a frame of a 30 Hz display. */
export const SLOW_FRAME = 0.042;

/** Notices slow downloads and slow frames, so that the code that deals with them is fetched only then. */
export class SlownessMonitor implements Behavior {
  isDownloadSlow = false;
  slowFrames = 0;
  private readonly scene: LiveScene;
  private timer = 0;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  rebuilt(): void {
    const { scene } = this;
    if (scene.isFetching) {
      this.timer ||= window.setTimeout(() => {
        this.timer = 0;
        this.isDownloadSlow = scene.isFetching;
        scene.redraw();
      }, SLOW_DOWNLOAD);
    } else {
      clearTimeout(this.timer);
      this.timer = 0;
      this.isDownloadSlow = false;
    }
  }

  finished(drawn: boolean): void {
    if (drawn && this.scene.clock.realStep > SLOW_FRAME) this.slowFrames++;
  }
}
