import { includePart } from '../../model/bounds.ts';
import { clearBox, emptyBox, includeBox, middle, transformed } from '../../math/box.ts';
import { matchesPattern, splitNames } from '../../model/names.ts';
import { shiftBox } from '../explode/explosion.ts';
import { type Item, partsNamed } from '../../scene/items.ts';
import type { Placement } from '../../scene/placement.ts';

/** What a name stands for: the items of one part, or else a node of a model that has no mesh. */
export interface Anchor {
  items: Item[];
  bare?: { placement: Placement; node: number };
}

/** The first thing among `items` that has this name. */
export function findAnchor(items: Item[], name: string): Anchor | undefined {
  // One name may hold commas.
  const pattern = name.replaceAll(/\\?,/g, '\\,');
  const pieceOf = ({ placement, part }: Item) => partsNamed(placement.layout, pattern).get(part)?.node;
  const first = items.find((item) => pieceOf(item) !== undefined);
  if (first) {
    return { items: items.filter((item) => item.placement === first.placement && pieceOf(item) === pieceOf(first)) };
  }
  for (const placement of new Set(items.map((item) => item.placement))) {
    const { nodes } = placement.layout.model;
    const node = nodes.findIndex((other) => other.name && matchesPattern(splitNames(pattern)[0], other.name));
    if (node < 0) continue;
    // It is exploded with the nearest mesh above it.
    let carrier = node;
    while (carrier >= 0 && !nodes[carrier].mesh) carrier = nodes[carrier].parent;
    const carried = items.filter((item) => item.placement === placement && item.part.node === carrier);
    return { items: carried, bare: { placement, node } };
  }
  return undefined;
}

const poseOf = ({ player, layout }: Placement) => player?.pose ?? layout.rest;
const whole = emptyBox();
const one = emptyBox();

/** Where a point of the world ends up when `item` is exploded. */
export function carry(point: number[], item?: Item): number[] {
  one.set([...point, ...point]);
  if (item) shiftBox(one, item);
  return [one[0], one[1], one[2]];
}

/** Where an anchor is in the world, as it is posed and exploded now. */
export function locate({ items, bare }: Anchor): number[] {
  if (bare) {
    const [x, y, z] = poseOf(bare.placement).matrices[bare.node].subarray(12);
    const origin = [0, 1, 2].map((axis) => transformed(bare.placement.matrix, axis, x, y, z));
    return carry(origin, items[0]);
  }
  clearBox(whole);
  for (const item of items) {
    includePart(clearBox(one), item.part, poseOf(item.placement), item.placement.matrix, false);
    shiftBox(one, item);
    includeBox(whole, one);
  }
  return [0, 1, 2].map((axis) => middle(whole, axis));
}
