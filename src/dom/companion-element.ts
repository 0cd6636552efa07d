import type { SceneNode } from '../scene/node.ts';
import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { AttributeElement } from './attribute-element.ts';
import { onDemand } from './registry.ts';
import { expectScene, isSwitch, parentOf, sceneAround } from './membership.ts';

/** An element that draws nothing, but does something for its parent in each of the scene's frames. */
export abstract class CompanionElement extends AttributeElement {
  /** @internal */
  protected scene?: LiveScene;
  /** Its own part in the scene's frames, if it has one. @internal */
  protected readonly plugin?: Plugin;

  override connectedCallback(): void {
    super.connectedCallback();
    // The scene around it may be upgraded just after it.
    if (!this.join()) queueMicrotask(() => this.scene || !this.isConnected || this.join() || expectScene(this));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.plugin) this.scene?.plugins.remove(this.plugin);
    this.scene?.redraw();
    this.scene = undefined;
  }

  /** Called before its plugin is added. @internal */
  protected abstract joining(scene: LiveScene): void;

  /**
   * The scene or node that it is in, through any wrappers. Nothing while that one's script is on its way, or while it
   * is in a step or a choice that does not apply, unless it is only `checking` its names.
   * @internal
   */
  protected findParent(checking = false): (AttributeElement & { node?: SceneNode }) | undefined {
    let parent: AttributeElement | undefined;
    for (let above = parentOf(this); above; above = parentOf(above)) {
      if (isSwitch(above)) {
        if (!above.applies && !checking) return undefined;
      } else if (above instanceof AttributeElement) {
        if (!(above instanceof CompanionElement) || this.servesCompanions) parent ??= above;
      } else if (!parent && onDemand.has(above.localName)) break;
    }
    return parent;
  }

  /** Whether another companion can be its parent. @internal */
  protected servesCompanions = false;

  protected override probeAdded(): void {
    this.scene?.recolor(this);
  }

  private join(): boolean {
    const scene = (this.scene = sceneAround(this));
    if (!scene) return false;
    this.joining(scene);
    if (this.plugin) scene.plugins.add(this.plugin);
    scene.redraw();
    return true;
  }
}
