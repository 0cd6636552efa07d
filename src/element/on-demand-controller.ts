import type { ReactiveController } from 'lit';
import type { Behavior, Scene } from '../scene/scene.ts';
import { onDemand } from './define.ts';

/** Fetches on-demand elements as their tags appear in a scene. */
export class OnDemandController implements ReactiveController, Behavior {
  private readonly scene: Scene;
  private readonly loading = new Set<string>();
  private readonly failed = new Set<string>();
  private observer?: MutationObserver;

  constructor(scene: Scene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  get waiting(): boolean {
    return this.loading.size > 0;
  }

  hostConnected(): void {
    // An element that is not registered cannot announce itself.
    this.observer = new MutationObserver((records) => {
      const selector = [...onDemand.keys()].filter((tag) => !customElements.get(tag)).join();
      const bringsTag = (node: Node) =>
        (node as Element).matches?.(selector) || (node as Element).querySelector?.(selector);
      if (selector && records.some(({ addedNodes }) => [...addedNodes].some(bringsTag))) this.scene.reread();
    });
    this.observer.observe(this.scene.host.element, { childList: true, subtree: true });
  }

  hostDisconnected(): void {
    this.observer?.disconnect();
  }

  async fetch(tag: string): Promise<void> {
    if (this.loading.has(tag) || this.failed.has(tag)) return;
    this.loading.add(tag);
    try {
      await onDemand.get(tag)!();
    } catch (error) {
      this.failed.add(tag);
      this.scene.host.fail(`Could not load the script for <${tag}>: ${(error as Error).message}`);
    }
    this.loading.delete(tag);
    this.scene.reread();
  }
}
