import { Asset, type LiveScene, type Plugin, Retry } from '../../core/index.ts';

/**
 * Loads a scene's failed files again: all of them when the browser comes back online, and those that lacked a script as
 * often as scripts are asked for. Only a success is told, so the note stays and nothing waits.
 */
export class FileRetries implements Plugin {
  /** For each failed asset, the copy that is loaded in the background. */
  private readonly retries = new Map<Asset, { retry: Retry; copy: Asset }>();

  constructor(private readonly scene: LiveScene) {}

  connect(): void {
    this.rebuilt();
  }

  dispose(): void {
    this.keepOnly([]);
  }

  rebuilt(): void {
    const { assets, host } = this.scene;
    // A retry that has ended with a warning is still waiting for a stalled file.
    const needsRetry = (asset: Asset) => asset.error ?? (asset.warning && this.retries.has(asset));
    const failed = host.element.isConnected ? assets.filter(needsRetry) : [];
    this.keepOnly(failed);
    for (const asset of failed) if (!this.retries.has(asset)) this.start(asset);
  }

  private keepOnly(failed: Asset[]): void {
    const kept = new Set(failed);
    for (const [asset, { retry, copy }] of this.retries) {
      if (kept.has(asset)) continue;
      this.retries.delete(asset);
      retry.cancel();
      copy.cancel();
    }
  }

  private start(asset: Asset): void {
    const { scene } = this;
    const retry = new Retry(() => {
      copy.state = 'idle';
      copy.start();
    });
    const ended = ({ state, value, warning, errorKind }: Asset) => {
      if (state !== 'done') return;
      if (errorKind) return retry.failed(errorKind === 'script');
      // A scene that gets no frames may not know yet that the file has been replaced.
      scene.load();
      if (value && scene.assets.includes(asset)) asset.end(value, undefined, warning);
    };
    const copy = new Asset(asset.cache, asset.url, ended, () => asset.credentials!);
    this.retries.set(asset, { retry, copy });
    retry.failed(asset.errorKind === 'script');
  }
}
