import type { ReactiveController } from 'lit';
import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { adviceOn } from './advice/advice-on.ts';
import { AttributeElement } from './attribute-element.ts';
import { sceneAround } from './membership.ts';
import { onDemand } from './registry.ts';
import { isTarget, sceneOf, type ToolTarget } from './targets.ts';
import type { ToolElement } from './tool-element.ts';

/** In milliseconds. What is missing may come later in a page that is still arriving. */
const WARNING_DELAY = 2000;

/** Keeps a tool in step with the elements that it is for. It works only when something has changed. */
export abstract class TargetWatcher implements ReactiveController {
  private readonly page = new MutationObserver(() => this.follow());
  private readonly attributes = new MutationObserver(() => this.edited());
  private watched: Element[] = [];
  private scenes: [LiveScene, Plugin][] = [];
  private isQueued = false;
  /** Whether a scene has been drawn since the last refresh, with its content perhaps of another size. */
  private wasDrawn = false;
  private awaitsFrame = false;
  private warningTimer?: ReturnType<typeof setTimeout>;

  constructor(protected readonly host: ToolElement) {
    // A carousel would follow a drag on a slider. The tool itself follows the rest of it on the window.
    for (const type of ['pointerdown', 'mousedown', 'touchstart']) {
      host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    // Not before the subclass has its fields.
    queueMicrotask(() => host.addController(this));
  }

  /** The elements to watch, which need not be upgraded yet. */
  protected abstract findElements(): (Element | null | undefined)[];

  protected abstract refresh(wasDrawn: boolean): void;

  hostConnected(): void {
    this.hostUpdated();
  }

  hostDisconnected(): void {
    this.page.disconnect();
    this.follow();
    this.warnLater([]);
  }

  hostUpdated(): void {
    const { host } = this;
    if (!host.isConnected) return;
    // The element with an id may come later, or be replaced.
    this.page.observe(host.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    this.follow();
    this.advise(host);
    this.refresh(true);
  }

  /** Warns after a delay. A later call replaces the warnings that are still waiting. */
  protected warnLater(problems: string[]): void {
    clearTimeout(this.warningTimer);
    // A lazy scene fetches its on-demand elements only when it comes near the screen.
    if (this.watched.some((element) => onDemand.has(element.localName) && !isTarget(element))) return;
    if (problems.length)
      this.warningTimer = setTimeout(() => problems.forEach((text) => this.host.warn(text)), WARNING_DELAY);
  }

  protected readonly changed = (): void => {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      const { wasDrawn } = this;
      this.isQueued = this.wasDrawn = false;
      if (!this.host.isConnected) return;
      this.follow();
      this.refresh(wasDrawn);
    });
  };

  private readonly edited = (): void => {
    this.awaitsFrame = true;
    this.changed();
  };

  /** Warns of misspelt attributes, unless the element is in a scene, which does that itself. */
  private advise(element: AttributeElement): void {
    if (!sceneAround(element)) for (const advice of adviceOn(element)) element.warn(advice);
  }

  private follow(): void {
    const found = (this.host.isConnected ? this.findElements() : []).filter((element) => !!element);
    const scenes = [...new Set(found.map(sceneOf))].filter((scene) => !!scene);
    const isSame = found.length === this.watched.length && found.every((each, at) => each === this.watched[at]);
    if (isSame && scenes.length === this.scenes.length && scenes.every((each, at) => each === this.scenes[at][0]))
      return;

    this.attributes.disconnect();
    for (const element of this.watched) (element as ToolTarget).watchers?.delete(this.changed);
    for (const [scene, plugin] of this.scenes) scene.plugins.remove(plugin);
    this.watched = found;
    this.scenes = scenes.map((scene) => [scene, this.join(scene)]);
    for (const element of found) {
      if (element instanceof AttributeElement) this.advise(element);
      this.attributes.observe(element, { attributes: true });
      ((element as ToolTarget).watchers ??= new Set()).add(this.changed);
      if (!element.localName.includes('-')) continue;
      void element.ownerDocument.defaultView?.customElements.whenDefined(element.localName).then(this.edited);
    }
    this.edited();
  }

  private join(scene: LiveScene): Plugin {
    return scene.plugins.add({
      rebuilt: this.edited,
      finished: (drawn: boolean) => {
        // A scene that moves all the time is not measured on every frame.
        if (!drawn || (scene.moving && !this.awaitsFrame)) return;
        this.awaitsFrame = false;
        this.wasDrawn = true;
        this.changed();
      },
    });
  }
}
