import { materialKind } from '../model/material-kind.ts';
import type { Geometry } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import { cached, idOf } from '../util/cached.ts';
import { slotsOf } from './slots.ts';

export const geometryOf = ({ part }: Item): Geometry => (part.merged ?? part).geometry;

/** What items of one geometry must have in common to share a draw. */
const TRAITS: ((item: Item) => unknown)[] = [
  ({ listedMirrored }) => listedMirrored,
  ({ part }) => part.copies?.length,
  ({ part }) => part.skinned,
  ({ stack }) => slotsOf(stack).key,
  ({ material }) => materialKind(material),
];

/** By the index of each of `count` items: its kind, a number that is equal for those that can share a draw. */
export function findKinds(items: Item[], count: number): Int32Array {
  const kinds = new Int32Array(count);
  const byKey = new Map<string, number>();
  // Building a key is slow, and most items are like the last one that had their geometry.
  const latest = new Map<Geometry, Item>();
  for (const item of items) {
    const geometry = geometryOf(item);
    const other = latest.get(geometry);
    if (other && TRAITS.every((trait) => trait(other) === trait(item))) {
      kinds[item.index] = kinds[other.index];
    } else {
      kinds[item.index] = cached(
        byKey,
        [idOf(geometry), ...TRAITS.map((trait) => trait(item))].join(),
        () => byKey.size,
      );
      latest.set(geometry, item);
    }
  }
  return kinds;
}

/** Items that one draw can serve: instances of a geometry, or members of a merged one. */
export interface Batch {
  key: number;
  items: Item[];
}

/** How many batches back an item may look for its own kind. The bound keeps batching linear. */
const LOOK_BACK = 16;

/** Opaque meshes may swap places unless two faces could tie in depth, where the later one must win. */
function maySwap(item: Item, other: Item): boolean {
  const a = item.part.geometry;
  const b = other.part.geometry;
  return a !== b && !!(a.curved || b.curved);
}

/**
 * Merges neighbours with the same key, and the parts of one model. Where they are `opaque`, also those of different
 * elements where the change of order can't show.
 */
export function batchItems(items: Item[], keyOf: (item: Item) => number, opaque: boolean): Batch[] {
  const batches: Batch[] = [];
  // Neighbours that show the same model are drawn part by part, each part for all of them at once.
  const ofModel = new Map<number, Batch>();
  let latestOfPart: Batch[] = [];
  let previous: Item['placement'] | undefined;

  for (const item of items) {
    const { placement, part } = item;
    const key = keyOf(item);
    if (placement !== previous && (!opaque || placement.layout !== previous?.layout) && ofModel.size) {
      ofModel.clear();
      latestOfPart = [];
    }
    previous = placement;

    const last = batches[batches.length - 1];
    let batch = last?.key === key ? last : ofModel.get(key);
    // The same part of an earlier neighbour could lie exactly here, so it must not be overtaken.
    if (batch !== last && (latestOfPart[part.index] ?? batch) !== batch) batch = undefined;
    for (let at = batches.length - 1; opaque && !batch && at > batches.length - LOOK_BACK && at > 0; at--) {
      if (!maySwap(item, batches[at].items[0])) break;
      if (batches[at - 1].key === key) batch = batches[at - 1];
    }
    if (batch) batch.items.push(item);
    else batches.push((batch = { key, items: [item] }));
    ofModel.set(key, batch);
    if (opaque) latestOfPart[part.index] = batch;
  }
  return batches;
}
