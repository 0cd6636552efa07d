import type { ReactiveController, ReactiveElement } from 'lit';
import type { SceneNode } from '../../scene/node.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

const EVENTS = ['pointerover', 'pointerout', 'focusin', 'focusout'];

/** Lights effects while the page element in their `linked-to` is hovered or focused. That element may come later. */
export default class Links implements ReactiveController, Behavior {
  private readonly scene: LiveScene;
  private nodes: SceneNode[] = [];
  private listeners?: AbortController;
  private isStale = false;

  constructor(scene: LiveScene) {
    this.scene = scene;
    (scene.host.element as ReactiveElement).addController(this);
  }

  hostConnected(): void {
    this.rebuilt();
  }

  hostDisconnected(): void {
    this.listeners?.abort();
  }

  rebuilt(): void {
    const { element } = this.scene.host;
    this.listeners?.abort();
    this.nodes = this.scene.effects.filter(({ values }) => values.linkedTo);
    if (this.nodes.length) {
      const { signal } = (this.listeners = new AbortController());
      for (const root of new Set([element.getRootNode(), element.ownerDocument])) {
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
    for (const node of [...linked, ...hover.linked]) if (linked.has(node) !== hover.linked.has(node)) hover.doubt(node);
    hover.linked = linked;
  }

  private readonly check = (event: Event) => {
    const path = event.composedPath();
    const { linked } = this.scene.hover;
    // An element that is removed while it is hovered or focused sends no event of its own.
    this.isStale ||= this.nodes.some((node) => linked.has(node) || path.includes(targetOf(node)!));
    if (this.isStale) this.scene.redraw();
  };
}

function targetOf({ host: { element }, values }: SceneNode): Element | null {
  const id = values.linkedTo.replace(/^#/, '');
  return (element.getRootNode() as Document).getElementById?.(id) ?? element.ownerDocument.getElementById(id);
}
