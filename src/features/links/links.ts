import { cached } from '../../util/cached.ts';
import type { SceneNode } from '../../scene/node.ts';
import type { Plugin } from '../../runtime/plugin.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { linkedElement, rootsAround } from '../../dom/linked.ts';

const EVENTS = ['pointerover', 'pointerout', 'focusin', 'focusout'];

const targetOf = ({ host, values }: SceneNode) => linkedElement(host.element, values.linkedTo);

/** The scenes that keep each page element active. */
const holders = new WeakMap<Element, Set<Links>>();

/**
 * Lights effects while the page element in their `linked-to` is hovered or focused, and gives that element
 * `data-active` while they are lit. It may come later.
 */
export default class Links implements Plugin {
  private nodes: SceneNode[] = [];
  private listeners?: AbortController;
  private isStale = false;
  private active = new Set<Element>();

  constructor(private readonly scene: LiveScene) {}

  connect(): void {
    this.rebuilt();
  }

  dispose(): void {
    this.listeners?.abort();
    this.mark([]);
  }

  rebuilt(): void {
    const { element } = this.scene.host;
    this.listeners?.abort();
    this.nodes = this.scene.effects.filter(({ values }) => values.linkedTo);
    if (this.nodes.length) {
      const { signal } = (this.listeners = new AbortController());
      for (const root of rootsAround(element)) {
        // During these events `:hover` and `:focus-within` may not have caught up; by the next frame they have.
        for (const type of EVENTS) root.addEventListener(type, this.check, { signal, capture: true });
      }
    }
    this.isStale = true;
    this.update();
  }

  update(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { hover } = this.scene;
    const linked = new Set(this.nodes.filter((node) => targetOf(node)?.matches(':hover,:focus-within')));
    for (const node of [...linked, ...hover.linked])
      if (linked.has(node) !== hover.linked.has(node)) hover.invalidate(node);
    hover.linked = linked;
  }

  finished(): void {
    const { hover, host } = this.scene;
    const hits = Object.values(hover.hits);
    const isLit = (node: SceneNode) =>
      node.values.active || hover.linked.has(node) || hits.some((hit) => hit?.item.effects.includes(node));
    if (host.element.isConnected) this.mark(this.nodes.filter(isLit));
  }

  private mark(lit: SceneNode[]): void {
    if (!lit.length && !this.active.size) return;
    const active = new Set<Element>(lit.flatMap((node) => targetOf(node) ?? []));
    for (const element of [...active, ...this.active]) {
      const scenes = cached(holders, element, () => new Set());
      if (active.has(element)) scenes.add(this);
      else scenes.delete(this);
      element.toggleAttribute('data-active', scenes.size > 0);
    }
    this.active = active;
  }

  private readonly check = (event: Event) => {
    const path = event.composedPath();
    const { linked } = this.scene.hover;
    // An element that is removed while it is hovered or focused sends no event of its own.
    this.isStale ||= this.nodes.some((node) => linked.has(node) || path.includes(targetOf(node)!));
    if (this.isStale) this.scene.redraw();
  };
}
