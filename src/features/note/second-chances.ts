import type { ReactiveController, ReactiveElement } from 'lit';
import { RETRY_DELAYS } from '../../dom/script-loader.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { Asset } from '../../scene/asset.ts';

/** What is said of a file whose reader or decoder did not come. The last is for when the explainer did not either. */
const LACKS_SCRIPT = /reader could not be fetched|decoder is missing|: TypeError: /;

/**
 * Loads a scene's failed files again: all of them when the browser comes back online, and those that lacked a script as
 * often as scripts are asked for. Only a success is told, so the note stays and nothing waits.
 */
export class SecondChances implements Behavior, ReactiveController {
  private readonly scene: LiveScene;
  private readonly chances = new Map<Asset, { timers: number[]; copy: Asset }>();

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
    (scene.host.element as ReactiveElement).addController(this);
  }

  hostConnected(): void {
    addEventListener('online', this.tryAll);
    this.rebuilt();
  }

  hostDisconnected(): void {
    removeEventListener('online', this.tryAll);
    this.follow([]);
  }

  rebuilt(): void {
    const { assets, host } = this.scene;
    this.follow(host.element.isConnected ? assets.filter(this.isLacking) : []);
  }

  /** It has failed, or has what came of another try that has yet to end. */
  private readonly isLacking = (asset: Asset) => !!(asset.error ?? (asset.warning && this.chances.has(asset)));

  private readonly tryAll = (): void => {
    for (const { copy } of this.chances.values()) this.try(copy);
  };

  private try(copy: Asset): void {
    if (copy.state === 'loading' || copy.warning) return;
    copy.state = 'idle';
    copy.start();
  }

  private follow(failed: Asset[]): void {
    const { chances, scene } = this;
    const kept = new Set(failed);
    for (const [asset, { timers, copy }] of chances) {
      if (kept.has(asset)) continue;
      chances.delete(asset);
      timers.forEach(clearTimeout);
      copy.cancel();
    }
    for (const asset of failed.filter((asset) => !chances.has(asset))) {
      const handOver = ({ state, value, warning }: Asset) => {
        if (state !== 'done' || !value) return;
        // A scene that gets no frames may not know yet that the file has been replaced.
        scene.load();
        if (scene.assets.includes(asset)) asset.end(value, undefined, warning);
      };
      const copy = new Asset(asset.library, asset.url, handOver, () => asset.credentials!);
      let elapsed = 0;
      const timers = (LACKS_SCRIPT.test(asset.error!) ? RETRY_DELAYS : []).map((delay) =>
        window.setTimeout(() => this.try(copy), (elapsed += delay)),
      );
      chances.set(asset, { timers, copy });
    }
  }
}
