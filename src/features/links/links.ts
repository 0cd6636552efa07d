import {
  cached,
  declaredPasses,
  type DrawMaker,
  hasHook,
  isCheckable,
  linkedElement,
  type LiveScene,
  type Pass,
  type Plugin,
  rootsAround,
  type SceneNode,
  type StagedPasses,
} from '../../core/index.ts';
import { InputLabels } from './input-labels.ts';

const EVENTS = ['pointerover', 'pointerout', 'focusin', 'focusout'];

/** Draws what is hidden of an effect's parts. Its GLSL is skipped for an unlit part, which is then left out as opaque. */
const HIDDEN: Pass = {
  name: 'behindOthers',
  depthTest: 'greater',
  depthWrite: false,
  blend: 'over',
  nearest: true,
  alphaRange: [0, 0.99],
};

const targetOf = ({ host, values }: SceneNode) => linkedElement(host.element, values.linkedTo);

/** A checkbox keeps the focus after the click that has cleared it, which must not keep its parts lit. */
const isAttended = (element: Element | null) =>
  !!element?.matches(isCheckable(element) ? ':hover,:focus-visible' : ':hover,:focus-within');

/** An input is hovered while its label is. */
const isReached = (element: Element | null, path: EventTarget[]) =>
  !!element && [element, ...((element as HTMLInputElement).labels ?? [])].some((each) => path.includes(each));

/** The scenes that keep each page element active. */
const holders = new WeakMap<Element, Set<Links>>();

/**
 * Lights effects while the page element in their `linked-to` is hovered, focused or checked, and gives that
 * element `data-active` while they are lit. It may come later.
 */
export default class Links implements Plugin {
  private nodes: SceneNode[] = [];
  private listeners?: AbortController;
  private isStale = false;
  private active = new Set<Element>();
  /** The nodes whose element is hovered or focused. */
  private attended = new Set<SceneNode>();
  private readonly labels: InputLabels;

  constructor(private readonly scene: LiveScene) {
    this.labels = new InputLabels(scene, () => {
      this.isStale = true;
      scene.redraw();
    });
  }

  connect(signal: AbortSignal): void {
    this.labels.connect(signal);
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
    this.labels.follow(this.nodes);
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
    this.attended = new Set(this.nodes.filter((node) => isAttended(targetOf(node))));
    const linked = new Set([...this.attended, ...this.nodes.filter((node) => this.labels.inputOf(node)?.checked)]);
    for (const node of [...linked, ...hover.linked])
      if (linked.has(node) !== hover.linked.has(node)) hover.invalidate(node);
    hover.linked = linked;
  }

  /** A row of a parts list must light its parts through the housing too. A checked input alone does not. */
  addPasses(maker: DrawMaker): StagedPasses {
    const { scene } = this;
    const nodes = scene.effects.filter(({ values, effect }) => values.linkedTo && hasHook(effect!, HIDDEN.name!));
    const postprocess = nodes.flatMap((node) => {
      const items = scene.coveredBy(node).filter(({ listedPresence }) => listedPresence !== 'gone');
      const passes = items.length ? declaredPasses(maker, [HIDDEN], items, node) : [];
      return passes.map((pass) => ({
        ...pass,
        when: () => node.isLit && (this.attended.has(node) || !this.labels.inputOf(node)),
      }));
    });
    return { postprocess };
  }

  finished(): void {
    const { hover, host } = this.scene;
    this.labels.showCursor();
    if (host.element.isConnected) this.mark(this.nodes.filter((node) => hover.isOn(node)));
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
    // An element that is removed while it is hovered or focused sends no event of its own.
    this.isStale ||= this.attended.size > 0 || this.nodes.some((node) => isReached(targetOf(node), path));
    if (this.isStale) this.scene.redraw();
  };
}
