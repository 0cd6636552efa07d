import type { FileLayout } from '../model/file-layout.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';

/** What the pointer or the keyboard is on. */
export interface Hit {
  item: Item;
  node: SceneNode;
  /** The part's name; `null` for a shape or an unnamed part. */
  part: string | null;
  /** The node of the model that it was picked by, and that node's name in the file. */
  piece?: number;
  pieceName?: string;
  position: [number, number, number];
}

export const selectorOfHit = ({ node, item, pieceName }: Hit): string | null =>
  node.files.src ? (item.placement.layout as FileLayout).selectorOf(item.part, pieceName) : null;
