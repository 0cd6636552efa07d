import type { ReactiveController } from 'lit';
import { onDemand } from './define.ts';
import { TreeElement } from './tree-element.ts';
import type { ScriptLoader } from './script-loader.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

const hasOnDemandTag = (element: Element) =>
  onDemand.has(element.localName) || !!(onDemand.size && element.querySelector([...onDemand.keys()].join()));

/** Fetches on-demand elements as their tags appear in a scene. */
export class OnDemandController implements ReactiveController {
  private readonly scene: LiveScene;
  private readonly scripts: ScriptLoader;
  private wanted = new Set<string>();
  private observer?: MutationObserver;

  constructor(scene: LiveScene, scripts: ScriptLoader) {
    this.scene = scene;
    this.scripts = scripts;
  }

  hostConnected(): void {
    // Only nodes announce themselves. What changes inside other elements, such as a hotspot's text, is their own affair.
    this.observer = new MutationObserver((records) => {
      const matters = ({ target, addedNodes }: MutationRecord) =>
        [...addedNodes].some(
          (node) =>
            node.nodeType === Node.ELEMENT_NODE &&
            (target === this.scene.host.element || target instanceof TreeElement || hasOnDemandTag(node as Element)),
        );
      // An element whose script has not come cannot announce that it has gone, either.
      const hasLostOne = this.wanted.size && records.some(({ removedNodes }) => removedNodes.length);
      if (hasLostOne || records.some(matters)) this.scene.reread();
    });
    this.observer.observe(this.scene.host.element, { childList: true, subtree: true });
  }

  hostDisconnected(): void {
    this.observer?.disconnect();
  }

  /** Takes all the tags that the scene lacks. */
  fetch(tags: Set<string>): void {
    this.wanted = tags;
    for (const tag of tags) {
      const isNeeded = () => this.wanted.has(tag);
      const script = { name: `<${tag}>`, load: onDemand.get(tag)!, blocksReady: true, isNeeded };
      void this.scripts.run(script, () => this.scene.reread());
    }
  }
}
