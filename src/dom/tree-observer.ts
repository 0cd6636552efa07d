import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { Loader } from './loader.ts';
import { onDemand } from './registry.ts';
import { TreeElement } from './tree-element.ts';

const hasOnDemandTag = (element: Element) =>
  onDemand.has(element.localName) || !!(onDemand.size && element.querySelector([...onDemand.keys()].join()));

/** Notices elements that cannot announce themselves to their scene, such as those whose script has not come. */
export class TreeObserver implements Plugin {
  private readonly observer = new MutationObserver((records) => this.changed(records));

  constructor(private readonly scene: LiveScene) {}

  connect(): void {
    this.observer.observe(this.scene.host.element, { childList: true, subtree: true });
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private changed(records: MutationRecord[]): void {
    const { scene } = this;
    // What changes inside other elements, such as a hotspot's text, is their own affair.
    const matters = ({ target, addedNodes }: MutationRecord) =>
      [...addedNodes].some(
        (node) =>
          node.nodeType === Node.ELEMENT_NODE &&
          (target === scene.host.element || target instanceof TreeElement || hasOnDemandTag(node as Element)),
      );
    const { wantedTags } = scene.plugins.use(Loader);
    const mayHaveLostOne = wantedTags.size && records.some(({ removedNodes }) => removedNodes.length);
    if (mayHaveLostOne || records.some(matters)) scene.reread();
  }
}
