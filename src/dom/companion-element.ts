import type { SceneNode } from '../scene/node.ts';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { AttributeElement } from './attribute-element.ts';
import { onDemand } from './define.ts';
import { expectScene, isStep, parentOf, sceneAround } from './membership.ts';

/** An element that draws nothing, but does something for its parent in each of the scene's frames. */
export abstract class CompanionElement extends AttributeElement {
  /** @internal */
  protected scene?: LiveScene;
  /** @internal */
  protected abstract readonly behavior: Behavior;

  override connectedCallback(): void {
    super.connectedCallback();
    // The scene around it may be upgraded just after it.
    if (!this.join()) queueMicrotask(() => this.scene || !this.isConnected || this.join() || expectScene(this));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.scene?.behaviors.delete(this.behavior);
    this.scene?.redraw();
    this.scene = undefined;
  }

  /** Called before its behaviour is added. @internal */
  protected abstract joining(scene: LiveScene): void;

  /**
   * The scene or node that it is in, through any wrappers. Nothing while that one's script is on its way, or while it
   * is in a step that does not apply, unless it is only `checking` its names.
   * @internal
   */
  protected findParent(checking = false): (AttributeElement & { node?: SceneNode }) | undefined {
    let parent: AttributeElement | undefined;
    for (let above = parentOf(this); above; above = parentOf(above)) {
      if (isStep(above)) {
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
    scene.behaviors.add(this.behavior);
    scene.redraw();
    return true;
  }
}
