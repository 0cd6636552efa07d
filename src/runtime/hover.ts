import { clamp, smoothstep } from '../math/numbers.ts';
import type { Records } from '../render/records.ts';
import { type Item, pieceOf } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Scene } from '../scene/scene.ts';
import { cached } from '../util/cached.ts';

const EASE_SECONDS = 0.15;
/** The key of a whole effect, where `each-part` has one for each piece. */
const WHOLE = '';

const pieceKey = (item: Item, node: SceneNode) =>
  `${item.placement.node.index} ${pieceOf(item, node)?.node ?? item.part.node}`;

/** Eases the hover weight of each effect, or of each of its parts, toward lit or unlit. */
export class Hover {
  /** What the pointer, a tap and the keyboard are on. */
  readonly hits: Record<string, { item: Item } | null> = {};
  /** Nodes whose `linked-to` element is hovered or focused. */
  linked = new Set<SceneNode>();
  easing = false;
  private records?: Records;
  /** How far each key of each node has come, from 0 to 1. */
  private readonly eases = new Map<SceneNode, Map<string, number>>();
  /** The items that each key stands for, once asked for. */
  private readonly pieces = new Map<SceneNode, Map<string, Item[]>>();
  /** Nodes whose hover state may have changed. */
  private readonly dirty = new Set<SceneNode>();

  constructor(
    private readonly scene: Scene,
    private readonly redraw: () => void,
  ) {}

  point(source: string, hit: { item: Item } | null): void {
    const before = this.hits[source]?.item;
    this.hits[source] = hit;
    if (before === hit?.item) return;
    for (const node of [...(before?.effects ?? []), ...(hit?.item.effects ?? [])])
      if (this.invalidate(node)) this.redraw();
  }

  /** Whether a node is lit or about to be: as a whole, or by a hit, which must be on one of `items` if they are given. */
  isOn(node: SceneNode, items?: Item[]): boolean {
    const hits = Object.values(this.hits).filter((hit) => hit?.item.effects.includes(node));
    return node.values.active || this.linked.has(node) || hits.some((hit) => items?.includes(hit!.item) ?? true);
  }

  /** Marks a node to be checked in the next frame. Returns whether it takes hover at all. */
  invalidate(node: SceneNode): boolean {
    if (node.effect?.hover) this.dirty.add(node);
    return !!node.effect?.hover;
  }

  /** After a new draw list, whose weights all start at 0. */
  restart(records: Records): void {
    const before = new Map(this.eases);
    this.records = records;
    for (const all of [this.eases, this.pieces, this.dirty]) all.clear();
    for (const node of before.keys()) node.isLit = false;
    for (const node of this.scene.effects) {
      if (before.has(node)) this.eases.set(node, before.get(node)!);
      if (node.values.active || this.linked.has(node) || before.has(node)) this.invalidate(node);
    }
    for (const hit of Object.values(this.hits)) for (const node of hit?.item.effects ?? []) this.invalidate(node);
  }

  /** `atOnce` skips the ease, as for a first frame. */
  update(seconds: number, atOnce: boolean): void {
    this.easing = false;
    if (!this.dirty.size) return;
    for (const node of this.dirty) {
      if (this.ease(node, atOnce ? 1 : seconds / EASE_SECONDS)) this.easing = true;
      else this.dirty.delete(node);
    }
  }

  private litKeys(node: SceneNode): string[] {
    const keys = node.values.active || this.linked.has(node) ? [WHOLE] : [];
    for (const hit of Object.values(this.hits)) {
      if (hit?.item.effects.includes(node)) keys.push(node.values.eachPart ? pieceKey(hit.item, node) : WHOLE);
    }
    return keys;
  }

  private itemsOf(node: SceneNode, key: string): Item[] {
    const pieces = cached(this.pieces, node, () => new Map([[WHOLE, this.scene.coveredBy(node)]]));
    if (key !== WHOLE && pieces.size === 1) {
      for (const item of pieces.get(WHOLE)!) cached(pieces, pieceKey(item, node), () => []).push(item);
    }
    return pieces.get(key) ?? [];
  }

  /** Returns whether it has further to go. */
  private ease(node: SceneNode, step: number): boolean {
    const keys = this.litKeys(node);
    if (!keys.length && !this.eases.has(node)) return false;
    const eases = cached(this.eases, node, () => new Map());
    let moving = false;
    for (const key of new Set([...eases.keys(), ...keys])) {
      const on = keys.includes(key);
      eases.set(key, clamp((eases.get(key) ?? 0) + (on ? step : -step), 0, 1));
      moving ||= eases.get(key) !== +on;
    }

    // The whole goes first, since a piece is lit by whichever is further on.
    const whole = eases.get(WHOLE) ?? 0;
    for (const key of [...eases.keys()].sort()) {
      const progress = Math.max(whole, eases.get(key)!);
      const weight = smoothstep(progress);
      for (const item of this.itemsOf(node, key)) this.records!.writeHover(item, node, weight);
      if (!eases.get(key) && !keys.includes(key)) eases.delete(key);
    }
    node.isLit = eases.size > 0;
    if (!node.isLit) this.eases.delete(node);
    return moving;
  }
}
