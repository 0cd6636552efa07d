import { currentGpu, hasWebGl } from '../gl/context.ts';
import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { EffectReadyEvent } from './events.ts';
import { Loader } from './loader.ts';
import { Poster } from './poster.ts';

/** Milliseconds that the browser gets to restore a lost context. It usually needs one second. */
const RESTORE_TIME = 3000;

/** Keeps the poster up while a scene has no complete picture, and fires `effect-ready` at the first. */
export class Readiness implements Plugin {
  private readonly poster: Poster;
  private readonly loader: Loader;
  private wasReady = false;
  private lossTimer = 0;
  private isLostForGood = false;

  constructor(private readonly scene: LiveScene) {
    this.poster = scene.plugins.use(Poster);
    this.loader = scene.plugins.use(Loader);
  }

  finished(drawn: boolean): void {
    const { scene, poster } = this;
    if (!scene.loads) return;
    if (!hasWebGl()) {
      for (const asset of scene.assets) asset.cancel();
      this.giveUp('This browser has no WebGL 2, so the scene cannot be drawn.');
    } else if (!drawn && !currentGpu()) {
      this.awaitContext();
    } else {
      if (this.lossTimer) this.recover();
      if (!poster.reason || !drawn || !scene.visible) return;
      if (scene.items.length && !scene.isFetching && !this.loader.blocksReady) this.reveal();
    }
  }

  private awaitContext(): void {
    this.scene.host.pictureBox.className = 'lost';
    if (this.isLostForGood) {
      return this.giveUp('The browser has taken WebGL 2 away from this page. Reloading the page may bring it back.');
    }
    this.poster.showFor('waiting');
    this.lossTimer ||= window.setTimeout(() => {
      this.isLostForGood = true;
      if (this.scene.host.element.isConnected) this.finished(false);
    }, RESTORE_TIME);
  }

  private recover(): void {
    this.scene.host.pictureBox.className = '';
    clearTimeout(this.lossTimer);
    this.lossTimer = 0;
    this.isLostForGood = false;
    this.poster.showFor('waiting');
    // Reading the scene anew drops the message.
    queueMicrotask(() => this.scene.reread());
  }

  private giveUp(message: string): void {
    this.poster.showFor('no-webgl');
    this.scene.host.fail(message);
  }

  private reveal(): void {
    this.poster.showFor();
    // Some plugins wait for the first picture, and a still scene has no further frame.
    this.loader.check('whenRebuilt');
    this.loader.check('when');
    // Never from inside a frame, where a listener's changes would land in the middle of the work.
    if (!this.wasReady) queueMicrotask(() => this.scene.host.element.dispatchEvent(new EffectReadyEvent()));
    this.wasReady = true;
  }
}
