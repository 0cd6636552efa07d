import { mat4 } from 'gl-matrix';
import { cached } from '../../util/cached.ts';
import { type Box, clearBox, emptyBox, identity, includeBox, includeTransformed, middle } from '../../math/box.ts';
import type { Item } from '../../scene/items.ts';
import type { Placement } from '../../scene/placement.ts';
import type { SceneNode } from '../../scene/node.ts';

/** The primitives of one node of one mesh, which move as one. */
interface Shard {
  /** Of its shift, in the store. */
  address: number;
  /** In the world. */
  shift: number[];
  /** At rest, in the axes of the element that explodes it. */
  box: Box;
}

/** By the element that explodes it and the model's node. Each draw list has new placements, and so new shards. */
const shards = new WeakMap<Placement, Map<SceneNode, Shard[]>>();

const findShard = ({ placement, part }: Item, owner: SceneNode) => shards.get(placement)?.get(owner)?.[part.node];

/** Where the GPU finds the shift that `owner` gives an item. */
export function shiftAddress({ placement, part }: Item, owner: SceneNode): number {
  const own = cached(
    cached(shards, placement, () => new Map()),
    owner,
    () => [],
  );
  return (own[part.node] ??= { address: owner.scene!.store.allocate(1), shift: [0, 0, 0], box: emptyBox() }).address;
}

/** Moves a box in the world as all the explosions around an item move that item. Returns whether there are any. */
export function shiftBox(box: Box, item: Item): boolean {
  let shifted = false;
  for (const owner of item.effects) {
    const shard = findShard(item, owner);
    for (let at = 0; shard && at < 6; at++) box[at] += shard.shift[at % 3];
    shifted ||= !!shard;
  }
  return shifted;
}

const inverse = identity();
const relative = identity();

/** Pushes the parts that a node covers away from the middle of all that it holds, by their places at rest. */
export class Explosion {
  readonly node: SceneNode;
  readonly shards: Set<Shard>;
  private readonly items: [Item, Shard | undefined][];
  private readonly whole = emptyBox();

  constructor(node: SceneNode, items: Item[]) {
    this.node = node;
    this.items = items.slice(node.firstItem, node.endItem).map((item) => [item, findShard(item, node)]);
    // A node's other primitives may be left out by `parts`.
    for (const entry of this.items) if (!entry[0].effects.includes(node)) entry[1] = undefined;
    this.shards = new Set(this.items.flatMap(([, shard]) => shard ?? []));
  }

  update(): void {
    const { whole, node } = this;
    const { world, values } = node;
    mat4.invert(inverse, world);
    clearBox(whole);
    for (const { box } of this.shards) clearBox(box);
    for (const [{ placement, part }, shard] of this.items) {
      mat4.multiply(relative, inverse, placement.matrix);
      includeTransformed(shard?.box ?? whole, part.box, relative);
    }
    for (const { box } of this.shards) includeBox(whole, box);

    for (const { box, shift, address } of this.shards) {
      const away = (axis: number) =>
        (middle(box, axis) - middle(whole, axis)) * values.amount * values.spread[axis] || 0;
      for (let axis = 0; axis < 3; axis++) {
        shift[axis] = world[axis] * away(0) + world[4 + axis] * away(1) + world[8 + axis] * away(2);
      }
      node.scene!.store.write(address, shift[0], shift[1], shift[2], 0);
    }
  }
}
