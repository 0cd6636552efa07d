// What adding, moving and removing an element mean, given where it stands.
import { attributeOf, isEffect, isNode, MESH, SCENE } from './catalogue.ts';
import { type Edit, insert, move, remove, removeEffect, swap, wrap } from './edits.ts';
import { type Item, lineage } from './outline.ts';
import { starterFor, standsAlone } from './starters.ts';

const hasMesh = ({ attributes }: Item) => attributes.has('src') || attributes.has('shape');

/** An effect goes around the selected element; a companion into it, and a mesh first, where an x-ray sees through it. */
export function add(text: string, tag: string, selected: Item): Edit {
  const holder = lineage(selected).find((item) => isNode(item.tag) || item.tag === SCENE) ?? selected;
  const scene = lineage(holder).at(-1)!;
  const block = starterFor(tag, holder);
  if (!isNode(tag)) return insert(text, block, 'into', standsAlone(tag) ? scene : holder);
  const covered =
    holder === scene ? scene.children.filter((child) => isNode(child.tag) && !standsAlone(child.tag)) : [holder];
  if (tag === MESH && scene.children.length) return insert(text, block, 'before', scene.children[0]);
  if (standsAlone(tag) || !covered.length) return insert(text, block, 'into', scene);
  return wrap(text, block, covered[0], covered.at(-1));
}

/** An effect that does nothing but hold nodes, so that its tags can trade places with another's. */
const isWrapper = (item?: Item): item is Item =>
  !!item?.location.endTag &&
  isEffect(item.tag) &&
  !hasMesh(item) &&
  !item.scripts.length &&
  item.children.every((child) => isNode(child.tag));

export type Action = 'up' | 'down' | 'in' | 'out' | 'remove';

/** The edit for each action that is possible. */
export function actionsFor(text: string, item: Item): Partial<Record<Action, () => Edit>> {
  const { parent, children } = item;
  if (!parent) return item.tag === SCENE ? {} : { remove: () => remove(text, item) };
  const at = parent.children.indexOf(item);
  const [previous, next] = [parent.children[at - 1], parent.children[at + 1]] as (Item | undefined)[];
  const serves = ({ tag }: Item) => !isNode(tag) && !attributeOf(tag, 'position');

  const actions: ReturnType<typeof actionsFor> = {
    remove: () => (isEffect(item.tag) ? removeEffect(text, item, serves) : remove(text, item)),
  };
  if (previous) actions.up = () => move(text, item, 'before', previous);
  else if (!next && isWrapper(item) && isWrapper(parent)) actions.up = () => swap(text, item, parent);
  if (next) actions.down = () => move(text, item, 'after', next);
  else if (children.length === 1 && isWrapper(item) && isWrapper(children[0])) {
    actions.down = () => swap(text, item, children[0]);
  }
  if (previous && isNode(previous.tag)) actions.in = () => move(text, item, 'into', previous);
  if (parent.parent) actions.out = () => move(text, item, 'after', parent);
  return actions;
}
