// A parts list's number on the model is a leader label, so that it shares the room with the page's own.
import type { AttributeElement } from '../src/dom/attribute-element.ts';
import { define } from '../src/dom/registry.ts';
import { addStyles } from '../src/dom/scene-styles.ts';
import type { Balloon } from '../src/features/parts-list/balloons.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';
import type { Item } from '../src/scene/item.ts';
import { EffectHotspot } from './effect-hotspot.ts';

/** Its list sets `--lit`. */
const STYLES = `
[part~=balloon] {
  box-sizing: border-box; min-width: 2em; border: 1px solid CanvasText; border-radius: 1em; box-shadow: none;
  font-weight: 600; line-height: calc(2em - 2px); font-variant-numeric: tabular-nums; text-align: center; cursor: default;
}
[part~=balloon]::part(content) { padding: 0 0.3em }
[part~=balloon][part~=active] { opacity: 1; color: #fff; background: var(--lit); border-color: var(--lit); box-shadow: 0 0 0 2px var(--lit) }`;

class PartBalloon extends EffectHotspot implements Balloon {
  static override tag = 'effect-parts-balloon';
  private mesh?: AttributeElement;
  private twins: Item[] = [];

  pinTo(mesh: HTMLElement, anchor: string, twins: Item[]): void {
    this.twins = twins;
    this.mesh = mesh as AttributeElement;
    Object.assign(this, { anchor, leader: true });
    this.rebind();
  }

  override bind(): boolean {
    const isBound = super.bind();
    // Until its list has pinned it again, they may be the items of an earlier draw list.
    if (this.pin && this.twins.includes(this.pin.carrier!)) this.pin.surfaces = this.twins;
    return isBound;
  }

  protected override joining(scene: LiveScene): void {
    addStyles(scene, STYLES);
    super.joining(scene);
  }

  protected override findParent(): AttributeElement | undefined {
    return this.mesh;
  }
}

define(PartBalloon);

export const createBalloon = (): Balloon => new PartBalloon();
