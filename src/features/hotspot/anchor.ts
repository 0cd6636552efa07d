import { clearBox, emptyBox, middle, transformed } from '../../math/box.ts';
import { matchesPattern, partsNamed, splitNames } from '../../model/names.ts';
import { includeItem, type Item } from '../../scene/item.ts';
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

const whole = emptyBox();

/** Where a point of the world ends up when `item` is exploded. */
export function carry(point: number[], item?: Item): number[] {
  const motion = item?.style?.motion;
  return motion ? point.map((_, axis) => transformed(motion, axis, point[0], point[1], point[2])) : point;
}

/** Where an anchor is in the world, as it is posed and exploded now. */
export function locate({ items, bare }: Anchor): number[] {
  if (bare) {
    const [x, y, z] = bare.placement.pose.matrices[bare.node].subarray(12);
    const origin = [0, 1, 2].map((axis) => transformed(bare.placement.matrix, axis, x, y, z));
    return carry(origin, items[0]);
  }
  clearBox(whole);
  for (const item of items) includeItem(whole, item);
  return [0, 1, 2].map((axis) => middle(whole, axis));
}
