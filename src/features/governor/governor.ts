import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { FeatureContext } from '../../dom/feature-loader.ts';
import { SLOW_FRAME } from '../../dom/slowness-monitor.ts';
import type { ViewportController } from '../../dom/viewport-controller.ts';

/** Frames are judged in spells that last at least this many seconds and this many frames. */
const SPELL_SECONDS = 0.6;
const SPELL_FRAMES = 8;
const STEP = 0.75;

/**
 * While a scene's frames stay slow, gives up its shadows in motion and then lowers its resolution. The resolution
 * comes back as they recover or the scene rests.
 */
export default class Governor implements Behavior {
  /** Whether the full-size picture is still to be drawn. */
  waiting = false;
  private readonly scene: LiveScene;
  private readonly viewport: ViewportController;
  private scale = 1;
  private frames = 0;
  private slowFrames = 0;
  private seconds = 0;
  private easySpells = 0;
  /** How many easy spells it takes to try a higher resolution. It grows with each try, so the picture does not pump. */
  private patience = 2;

  constructor(scene: LiveScene, { viewport }: FeatureContext) {
    this.scene = scene;
    this.viewport = viewport;
  }

  finished(): void {
    const { scene, viewport } = this;
    if (scene.moving) {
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
    const { scene } = this;
    this.frames++;
    this.seconds += step;
    if (step > SLOW_FRAME) this.slowFrames++;
    if (this.frames < SPELL_FRAMES || this.seconds < SPELL_SECONDS) return;
    this.easySpells = this.slowFrames * 10 > this.frames ? 0 : this.easySpells + 1;
    if (this.slowFrames > this.frames * 0.75) {
      if (scene.hasShadows && !scene.sparesShadows) scene.sparesShadows = true;
      else this.scale *= STEP;
    } else if (this.scale < 1 && this.easySpells > this.patience) {
      this.scale = Math.min(this.scale / STEP, 1);
      this.patience *= 2;
    } else if (scene.sparesShadows && this.easySpells > this.patience * 4) {
      scene.sparesShadows = false;
      this.patience *= 2;
    }
    this.frames = this.slowFrames = this.seconds = 0;
  }
}
