import { clearBox, emptyBox, halfDiagonal, includeTransformed, isEmpty } from '../../math/box.ts';
import type { Extent } from '../../model/extent.ts';
import { partsNamed } from '../../model/names.ts';
import { checkNames } from '../../scene/check-names.ts';
import { type Item, modelMatrix } from '../../scene/item.ts';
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
    checkNames(scene.host, 'focus-parts', names, scene.nodes);
  }

  placed(): void {
    const { extent } = this;
    clearBox(extent.box);
    // The camera holds still while a clip plays, so parts count at rest.
    for (const item of this.items) includeTransformed(extent.box, item.part.box, modelMatrix(item));
    extent.radius = halfDiagonal(extent.box);
    this.scene.framing.focus = isEmpty(extent.box) ? undefined : extent;
  }
}
