import { hasWebGl } from '../gl/context.ts';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { EffectReadyEvent } from './events.ts';
import type { FeatureLoader } from './feature-loader.ts';
import type { Poster } from './poster.ts';

/** Waits for a scene's first complete picture, then takes the poster away and fires `effect-ready`. */
export class Readiness implements Behavior {
  private readonly scene: LiveScene;
  private readonly poster: Poster;
  private readonly features: FeatureLoader;
  private isReady = false;

  constructor(scene: LiveScene, poster: Poster, features: FeatureLoader) {
    this.scene = scene;
    this.poster = poster;
    this.features = features;
    scene.behaviors.add(this);
  }

  finished(drawn: boolean): void {
    const { scene } = this;
    if (this.isReady || !scene.loads) return;
    if (!hasWebGl()) {
      this.poster.showFor('no-webgl');
      for (const asset of scene.assets) asset.cancel();
      scene.host.fail('This browser has no WebGL 2, so the scene cannot be drawn.');
    } else if (drawn && scene.visible && scene.items.length && !scene.isFetching && !this.features.blocksReady) {
      this.isReady = true;
      this.poster.showFor();
      // Never from inside a frame, where a listener's changes would land in the middle of the work.
      queueMicrotask(() => scene.host.element.dispatchEvent(new EffectReadyEvent()));
    }
  }
}
