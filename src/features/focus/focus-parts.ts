import {
  type AttributeElement,
  checkSelectors,
  emptyBox,
  halfDiagonal,
  includeAtRest,
  isEmpty,
  type Item,
  type LiveScene,
  type Plugin,
  selectedParts,
} from '../../core/index.ts';

/** Has the automatic camera frame the parts in `focus-parts`. If there are none, it frames everything. */
export default class FocusParts implements Plugin {
  private items: Item[] = [];
  private revision = -1;

  constructor(private readonly scene: LiveScene) {
    scene.restructure();
    scene.plugins.call('resetView');
  }

  rebuilt(): void {
    const { scene } = this;
    const names = scene.values.focusParts;
    this.items = names
      ? scene.items.filter(({ placement, part }) => selectedParts(placement.layout, names).has(part))
      : [];
    // A step answers for its own names.
    const own = (scene.host.element as AttributeElement).readValue('focusParts') as string | null;
    if (own) checkSelectors(scene.host, 'focus-parts', own, scene.nodes);
    // Whatever plans for the new view in this frame must find it, whichever script came first.
    this.placed();
  }

  placed(): void {
    const { revision, framing } = this.scene;
    if (revision === this.revision) return;
    this.revision = revision;
    if (!this.items.length) return framing.focusOn();
    const box = this.items.reduce(includeAtRest, emptyBox());
    framing.focusOn(isEmpty(box) ? undefined : { box, radius: halfDiagonal(box) });
  }
}
