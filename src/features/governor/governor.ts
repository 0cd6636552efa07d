import { type LiveScene, type Plugin, SLOW_FRAME, ViewportController } from '../../core/index.ts';

/** Frames are judged in windows that last at least this many seconds and this many frames. */
const WINDOW_SECONDS = 0.6;
const WINDOW_FRAMES = 8;
/** Each change of resolution about halves or doubles the number of pixels. */
const STEP = 0.75;
/** The share of slow frames over which a window is slow, and under which it is quick. */
const SLOW_SHARE = 0.75;
const QUICK_SHARE = 0.1;
/** Shadows that come and go are more noticeable than resolution, so they wait this many times as long. */
const QUALITY_PATIENCE = 4;

/**
 * While a scene's frames stay slow, asks its plugins for a cheaper picture and then lowers its resolution. The resolution
 * comes back as they recover or the scene rests.
 */
export default class Governor implements Plugin {
  /** Whether the full-size picture is still to be drawn. */
  waiting = false;
  private readonly viewport: ViewportController;
  private scale = 1;
  private frames = 0;
  private slowFrames = 0;
  private seconds = 0;
  private quickWindows = 0;
  /** How many quick windows it takes to try a higher resolution. It grows with each try, so the picture does not pump. */
  private patience = 2;

  constructor(private readonly scene: LiveScene) {
    this.viewport = scene.plugins.use(ViewportController);
  }

  finished(): void {
    const { scene, viewport } = this;
    if (scene.moving && !scene.driver.isOffline) {
      this.judge(scene.clock.realStep);
    } else {
      this.scale = 1;
      this.patience = 2;
      this.frames = this.slowFrames = this.seconds = 0;
    }
    this.scale = Math.max(this.scale, scene.values.minRenderScale);
    this.waiting = this.scale !== viewport.renderScale && scene.visible && !scene.moving;
    if (this.scale === viewport.renderScale) return;
    viewport.resize(this.scale);
    scene.redraw();
  }

  private judge(step: number): void {
    const plugins = this.scene.plugins.all;
    this.frames++;
    this.seconds += step;
    if (step > SLOW_FRAME) this.slowFrames++;
    if (this.frames < WINDOW_FRAMES || this.seconds < WINDOW_SECONDS) return;
    this.quickWindows = this.slowFrames > this.frames * QUICK_SHARE ? 0 : this.quickWindows + 1;
    if (this.slowFrames > this.frames * SLOW_SHARE) {
      if (!plugins.some((plugin) => plugin.lowerQuality?.())) this.scale *= STEP;
    } else if (this.scale < 1 && this.quickWindows > this.patience) {
      this.scale = Math.min(this.scale / STEP, 1);
      this.patience *= 2;
    } else if (
      this.quickWindows > this.patience * QUALITY_PATIENCE &&
      plugins.some((plugin) => plugin.raiseQuality?.())
    ) {
      this.patience *= 2;
    }
    this.frames = this.slowFrames = this.seconds = 0;
  }
}
