import type { ReactiveController } from 'lit';
import { onDemand } from './define.ts';
import { NodeElement } from './node-element.ts';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

const hasOnDemandTag = (element: Element) =>
  onDemand.has(element.localName) || !!(onDemand.size && element.querySelector([...onDemand.keys()].join()));

/** Fetches on-demand elements as their tags appear in a scene. */
export class OnDemandController implements ReactiveController, Behavior {
  private readonly scene: LiveScene;
  private readonly loading = new Set<string>();
  private readonly failed = new Set<string>();
  private observer?: MutationObserver;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  get waiting(): boolean {
    return this.loading.size > 0;
  }

  hostConnected(): void {
    // Only nodes announce themselves. What changes inside other elements, such as a hotspot's text, is their own affair.
    this.observer = new MutationObserver((records) => {
      const matters = ({ target, addedNodes }: MutationRecord) =>
        [...addedNodes].some(
          (node) =>
            node.nodeType === Node.ELEMENT_NODE &&
            (target === this.scene.host.element || target instanceof NodeElement || hasOnDemandTag(node as Element)),
        );
      if (records.some(matters)) this.scene.reread();
    });
    this.observer.observe(this.scene.host.element, { childList: true, subtree: true });
  }

  hostDisconnected(): void {
    this.observer?.disconnect();
  }

  fetch(tag: string): Promise<void> {
    return this.run(`<${tag}>`, onDemand.get(tag)!, () => this.scene.reread());
  }

  /** Has `settled()` wait for a script, and reports its failure. */
  async run<T>(name: string, load: () => Promise<T>, use: (script: T) => void): Promise<void> {
    if (this.loading.has(name) || this.failed.has(name)) return;
    this.loading.add(name);
    try {
      use(await load());
    } catch (error) {
      this.failed.add(name);
      this.scene.host.fail(`Could not load the script for ${name}: ${(error as Error).message}`);
    }
    this.loading.delete(name);
    this.scene.redraw();
  }
}
