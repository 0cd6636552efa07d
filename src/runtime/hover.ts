import { type Item, pieceOf } from '../scene/items.ts';
import type { Hit } from './pick.ts';
import type { SceneNode } from '../scene/node.ts';
import type { LiveScene } from './live-scene.ts';
import { clamp } from '../math/numbers.ts';

const EASE_SECONDS = 0.15;
/** The key of a whole effect, where `each-part` has one for each piece. */
const WHOLE = '';

interface Ease {
  /** From 0 to 1. */
  progress: number;
}

const pieceKey = (item: Item, node: SceneNode) =>
  `${item.placement.node.index} ${pieceOf(item, node)?.node ?? item.part.node}`;

/** Eases the hover weight of each effect, or of each of its parts, toward lit or unlit. */
export class Hover {
  /** What the pointer, a tap and the keyboard are on. */
  readonly hits: Record<string, Pick<Hit, 'item'> | null> = {};
  /** Nodes whose `linked-to` element is hovered or focused. */
  linked = new Set<SceneNode>();
  easing = false;
  private readonly scene: LiveScene;
  private readonly eases = new Map<SceneNode, Map<string, Ease>>();
  /** Nodes that may have come on or gone off. */
  private readonly doubtful = new Set<SceneNode>();

  constructor(scene: LiveScene) {
    this.scene = scene;
  }

  isLit(node: SceneNode): boolean {
    return this.eases.has(node);
  }

  point(source: string, hit: Pick<Hit, 'item'> | null): void {
    const before = this.hits[source]?.item;
    this.hits[source] = hit;
    if (before === hit?.item) return;
    for (const node of [...(before?.effects ?? []), ...(hit?.item.effects ?? [])]) {
      if (this.doubt(node)) this.scene.redraw();
    }
  }

  /** Has a node looked at again in the next frame. Returns whether it takes hover at all. */
  doubt(node: SceneNode): boolean {
    if (node.effect?.hover) this.doubtful.add(node);
    return !!node.effect?.hover;
  }

  /** After a new draw list, whose weights all start at 0. */
  restart(): void {
    for (const node of this.eases.keys()) if (!this.scene.list!.hoverSlots.has(node)) this.eases.delete(node);
    for (const node of this.scene.list!.hoverSlots.keys()) {
      if (node.values.active || this.linked.has(node) || this.eases.has(node)) this.doubtful.add(node);
    }
    for (const hit of Object.values(this.hits)) for (const node of hit?.item.effects ?? []) this.doubt(node);
  }

  /** `atOnce` skips the ease, as for a first frame. */
  update(seconds: number, atOnce: boolean): void {
    if (!this.doubtful.size) return;
    this.easing = false;
    for (const node of this.doubtful) {
      if (this.ease(node, atOnce ? 1 : seconds / EASE_SECONDS)) this.easing = true;
      else this.doubtful.delete(node);
    }
  }

  private litKeys(node: SceneNode): string[] {
    const keys = node.values.active || this.linked.has(node) ? [WHOLE] : [];
    for (const hit of Object.values(this.hits)) {
      if (hit?.item.effects.includes(node)) keys.push(node.values.eachPart ? pieceKey(hit.item, node) : WHOLE);
    }
    return keys;
  }

  /** Returns whether it has further to go. */
  private ease(node: SceneNode, step: number): boolean {
    const keys = this.litKeys(node);
    if (!keys.length && !this.eases.has(node)) return false;
    const eases = this.eases.get(node) ?? new Map<string, Ease>();
    for (const key of keys) if (!eases.has(key)) eases.set(key, { progress: 0 });

    let moving = false;
    for (const [key, ease] of eases) {
      const on = keys.includes(key);
      ease.progress = clamp(ease.progress + (on ? step : -step), 0, 1);
      moving ||= ease.progress !== +on;
      if (!on && !ease.progress) eases.delete(key);
    }
    if (eases.size) this.eases.set(node, eases);
    else this.eases.delete(node);

    const { store, list } = this.scene;
    const whole = eases.get(WHOLE)?.progress ?? 0;
    const byPiece = eases.size > +eases.has(WHOLE);
    for (const { item, float } of list!.hoverSlots.get(node) ?? []) {
      const progress = Math.max(whole, (byPiece && eases.get(pieceKey(item, node))?.progress) || 0);
      store.data[float] = progress * progress * (3 - 2 * progress);
      store.touch(float >> 2, 1);
    }
    return moving;
  }
}
