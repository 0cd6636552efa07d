import type { Piece } from '../model/part.ts';
import { readableName } from '../model/readable-name.ts';
import type { Item } from './item.ts';

/** The `label` of the last `<part-style>` in the page that gives the item one. */
export const labelOf = ({ effects }: Item): string | undefined =>
  effects.filter(({ effect, values }) => effect!.cascades && values.label).sort((a, b) => b.index - a.index)[0]?.values
    .label;

/** What readers are told that an item is called, where `piece` is what it was picked by. */
export const nameOf = (item: Item, piece?: Piece): string =>
  labelOf(item) ?? readableName(item.placement.layout, piece);
