import type { Item } from '../scene/items.ts';

/** Items that one instanced draw can serve. */
export interface Batch {
  key: string;
  items: Item[];
}

/** How many batches back an item may look for its own kind. */
const LOOK_BACK = 16;

/** Opaque meshes may swap places unless two faces could tie in depth, where the later one must win. */
function maySwap(item: Item, other: Item): boolean {
  const [a, b] = [item.part.geometry, other.part.geometry];
  return a !== b && !!(a.curved || b.curved);
}

/** Merges neighbours with the same key. Where they are `opaque`, also those that can be brought together unseen. */
export function batchItems(items: Item[], keyOf: (item: Item) => string, opaque: boolean): Batch[] {
  const batches: Batch[] = [];
  // Neighbours that show the same model are drawn part by part, each part for all of them at once.
  const ofModel = new Map<string, Batch>();
  const latestOfPart = new Map<object, Batch>();
  let layout;

  for (const item of items) {
    const key = keyOf(item);
    if (item.placement.layout !== layout && ofModel.size) {
      ofModel.clear();
      latestOfPart.clear();
    }
    layout = item.placement.layout;

    let batch = batches.at(-1)?.key === key ? batches.at(-1) : undefined;
    if (opaque && !batch) {
      batch = ofModel.get(key);
      // The same part of an earlier neighbour could lie exactly here, so it must not be overtaken.
      if ((latestOfPart.get(item.part) ?? batch) !== batch) batch = undefined;
      for (let at = batches.length - 1; !batch && at > batches.length - LOOK_BACK && at > 0; at--) {
        if (!maySwap(item, batches[at].items[0])) break;
        if (batches[at - 1].key === key) batch = batches[at - 1];
      }
    }
    if (batch) batch.items.push(item);
    else batches.push((batch = { key, items: [item] }));
    ofModel.set(key, batch);
    latestOfPart.set(item.part, batch);
  }
  return batches;
}
