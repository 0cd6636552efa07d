import { clearBox, emptyBox, halfDiagonal, includeTransformed, isEmpty } from '../../math/box.ts';
import type { Extent } from '../../model/extent.ts';
import { checkNames, type Item, partsNamed } from '../../scene/items.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** Has the automatic camera frame the parts in `focus-parts`. If there are none, it frames everything. */
export default class FocusParts implements Behavior {
  private readonly scene: LiveScene;
  private readonly extent: Extent = { box: emptyBox(), radius: 0 };
  private items: Item[] = [];

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.restructure();
    scene.behaviors.redirect();
  }

  rebuilt(): void {
    const { scene } = this;
    const names = scene.values.focusParts ?? '';
    this.items = scene.items.filter(({ placement, part }) => partsNamed(placement.layout, names).has(part));
    checkNames(scene, 'focus-parts', names, scene.nodes);
  }

  placed(): void {
    const { extent } = this;
    clearBox(extent.box);
    for (const { part, placement } of this.items) includeTransformed(extent.box, part.box, placement.matrix);
    extent.radius = halfDiagonal(extent.box);
    this.scene.framing.focus = isEmpty(extent.box) ? undefined : extent;
  }
}
