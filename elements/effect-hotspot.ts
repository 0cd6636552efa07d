import { cached } from '../src/util/cached.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { CompanionElement } from '../src/dom/companion-element.ts';
import { type Anchor, carry, findAnchor, locate } from '../src/features/hotspot/anchor.ts';
import { occlusionOf, type Spot } from '../src/features/hotspot/occlusion.ts';
import { identity, transformed } from '../src/math/box.ts';
import { checkNames, type Item } from '../src/scene/items.ts';
import type { SceneNode } from '../src/scene/node.ts';
import type { Behavior } from '../src/runtime/behaviors.ts';

const STYLES = `
:host { position: absolute; left: 0; top: 0; width: max-content }
:host([occluded]:not(:focus-within)) { opacity: 0.3 }
`;
const UNMOVED = identity();

/** A constructed sheet passes any Content-Security-Policy, but belongs to one document. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

/**
 * Pins HTML to a point of the scene or to a part of a model.
 *
 * @tag effect-hotspot
 * @slot - What to show, centred on the point.
 * @attr {boolean} occluded - Set by the scene while something hides the point.
 */
export class EffectHotspot extends CompanionElement {
  static override tag = 'effect-hotspot';

  /** The point, in its parent's axes. With `anchor`, how far from that part. */
  @attribute(vector([0, 0, 0], { min: -3, max: 3, step: 0.01 })) position!: Vector;
  /** The name of a part of a model in its parent. It follows the middle of that part. */
  @attribute(text('names')) anchor!: string | null;

  /** @internal */
  protected readonly behavior: Behavior = {
    rebuilt: () => (this.isBound = false),
    finished: (drawn) => drawn && this.follow(),
  };
  private readonly spot: Spot = { x: 0, y: 0, depth: 0, own: [], show: (is) => this.toggleAttribute('occluded', is) };
  private isBound = false;
  private parent?: { node?: SceneNode };
  private found?: Anchor;
  /** The one mesh of its parent, which takes it along in an explosion. */
  private carrier?: Item;
  /** As last written to its style; empty while it is not shown. */
  private place = '';

  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(document.createElement('slot'));
  }

  protected override joining(): void {
    const view = this.ownerDocument.defaultView;
    if (!view) return;
    const sheet = cached(sheets, view.document, () => new view.CSSStyleSheet());
    if (!sheet.cssRules.length) sheet.replaceSync(STYLES);
    this.shadowRoot!.adoptedStyleSheets = [sheet];
    this.isBound = false;
  }

  protected override valueChanged(name: string): void {
    if (name === 'anchor') this.isBound = false;
    this.scene?.redraw();
  }

  private bind(): void {
    const { list, nodes } = this.scene!;
    const { anchor } = this;
    const node = (this.parent = this.findParent())?.node;
    const items = list!.items.slice(node?.firstItem, node?.endItem);
    const own = items.filter(({ placement }) => placement.node === node);
    this.carrier = own.every(({ part }) => part.node === own[0].part.node) ? own[0] : undefined;
    this.found = anchor ? findAnchor(items, anchor) : undefined;
    this.spot.own = this.found?.items ?? [];
    this.isBound = true;
    if (!anchor || this.found || !this.parent) return;
    checkNames({ host: this }, 'anchor', anchor.replaceAll(/\\?,/g, '\\,'), nodes.slice(node?.index, node?.end));
  }

  /** Where it is in the world; nothing while its part is not there. */
  private findPoint(): number[] | undefined {
    if (!this.parent || (this.anchor && !this.found)) return undefined;
    const world = this.parent.node?.world ?? UNMOVED;
    const [x, y, z] = this.values.position as Vector;
    const point = [0, 1, 2].map((axis) => transformed(world, axis, x, y, z));
    if (!this.found) return carry(point, this.carrier);
    return locate(this.found).map((value, axis) => value + point[axis] - world[12 + axis]);
  }

  private follow(): void {
    if (!this.isBound) this.bind();
    const { spot, scene } = this;
    const { camera, viewport } = scene!;
    const [x, y, z] = this.findPoint() ?? [NaN, NaN, NaN];
    const w = transformed(camera.viewProjection, 3, x, y, z);
    let place = '';
    if (w > 0) {
      spot.x = transformed(camera.viewProjection, 0, x, y, z) / w;
      spot.y = transformed(camera.viewProjection, 1, x, y, z) / w;
      spot.depth = camera.depthOf(x, y, z);
      const css = (share: number, size: number) =>
        `calc(${((share * size) / viewport.pixelRatio / 2).toFixed(1)}px - 50%)`;
      place = `${css(1 + spot.x, viewport.width)} ${css(1 - spot.y, viewport.height)}`;
      if (Math.max(Math.abs(spot.x), Math.abs(spot.y)) <= 1) occlusionOf(scene!).check(spot);
    }
    if (place === this.place) return;
    // The scene hides all that is inside it, so this shows only once it has a place.
    if (!place || !this.place) this.style.visibility = place && 'visible';
    this.style.translate = this.place = place;
  }
}
