import type { AttributeElement } from '../../dom/attribute-element.ts';
import { clearBox, emptyBox, halfDiagonal, includeTransformed, isEmpty } from '../../math/box.ts';
import { includePart } from '../../model/bounds.ts';
import type { Extent } from '../../model/extent.ts';
import { partsNamed } from '../../model/names.ts';
import { checkNames } from '../../scene/check-names.ts';
import { type Item, modelMatrix, placedPart } from '../../scene/item.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** Has the automatic camera frame the parts in `focus-parts`. If there are none, it frames everything. */
export default class FocusParts implements Behavior {
  private readonly scene: LiveScene;
  private readonly extent: Extent = { box: emptyBox(), radius: 0 };
  private items: Item[] = [];
  private revision = -1;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.restructure();
    scene.behaviors.redirect();
  }

  rebuilt(): void {
    const { scene } = this;
    const names = scene.values.focusParts ?? '';
    this.items = scene.items.filter(({ placement, part }) => partsNamed(placement.layout, names).has(part));
    // A step answers for its own names.
    const own = (scene.host.element as AttributeElement).readValue('focusParts') as string | null;
    if (own) checkNames(scene.host, 'focus-parts', own, scene.nodes);
    // Whatever plans for the new view in this frame must find it, whichever script came first.
    this.placed();
  }

  placed(): void {
    const { scene, extent } = this;
    const { framing } = scene;
    if (this.revision === (this.revision = scene.revision)) return;
    const before = extent.box.join();
    clearBox(extent.box);
    for (const item of this.items) {
      // The camera holds still while a clip plays, so parts count at rest.
      const { part, placement, style } = item;
      if (style?.copies) includePart(extent.box, placedPart(item), placement.layout.rest, modelMatrix(item), false);
      else includeTransformed(extent.box, part.box, modelMatrix(item));
    }
    extent.radius = halfDiagonal(extent.box);
    framing.focus = isEmpty(extent.box) ? undefined : extent;
    if (extent.box.join() !== before) scene.reaim();
  }
}
