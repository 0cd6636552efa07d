import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** In milliseconds. */
const SLOW_DOWNLOAD = 500;
/** In seconds. It is longer than a frame of a 30 Hz display. */
export const SLOW_FRAME = 0.042;
/** A few slow frames come with every start, while the driver first uses its programs. */
const TOLERATED_FRAMES = 5;

/** Notices slow downloads and slow frames, so that the code that deals with them is fetched only then. */
export class SlownessMonitor implements Plugin {
  isDownloadSlow = false;
  private slowFrames = 0;
  private timer = 0;

  constructor(private readonly scene: LiveScene) {}

  /** Whether frames have often been slow. */
  get isSlow(): boolean {
    return this.slowFrames > TOLERATED_FRAMES;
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
    const { clock, driver } = this.scene;
    if (drawn && clock.realStep > SLOW_FRAME && !driver.isOffline) this.slowFrames++;
  }
}
