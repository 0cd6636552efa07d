import type { FileLayout } from '../model/file-layout.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';

/** What the pointer or the keyboard is on. */
export interface Hit {
  item: Item;
  node: SceneNode;
  /** The part's name; `null` for a shape or an unnamed part. */
  part: string | null;
  /** The node of the model that bears that name. */
  piece?: number;
  position: [number, number, number];
}

export const selectorOfHit = ({ node, item, part }: Hit): string | null =>
  node.files.src ? (item.placement.layout as FileLayout).selectorOf(item.part, part ?? undefined) : null;
