// What adding, moving and removing an element mean, given its place in the tree.
import {
  DIMENSION,
  isEffect,
  isNode,
  isSwitch,
  LABEL,
  MESH,
  SCENE,
  STEP,
  STYLE,
  takesParts,
  WHEN,
} from './catalogue.ts';
import { type Edit, insert, move, remove, removeEffect, swap, wrap } from './edits.ts';
import { hasMesh, type Item, selfAndAncestors } from './outline.ts';
import { onlyInside, starterFor, standsAlone } from './starters.ts';

/** The element that a new one of this tag would go into or around, if there is a place for it. */
export const containerFor = (tag: string, selected?: Item): Item | undefined =>
  selfAndAncestors(selected).find((item) =>
    onlyInside[tag] ? item.tag === onlyInside[tag] : isNode(item.tag) || item.tag === SCENE || isSwitch(item.tag),
  );

/** An effect with `parts` and no mesh applies to its parent's models. */
export const addToParts = (text: string, tag: string, container: Item, parts: string): Edit =>
  insert(text, starterFor(tag, container, parts), 'into', container);

const isAttached = (item: Item): boolean =>
  !!item.parent && item.attributes.has('parts') && !hasMesh(item) && !item.children.some(({ tag }) => isNode(tag));

/** An effect goes around the selected element; a companion into it, and a mesh first, where an x-ray sees through it. */
export function add(text: string, tag: string, selected: Item): Edit {
  const container = containerFor(tag, selected) ?? selected;
  if (isSwitch(container.tag) && takesParts(tag)) return addToParts(text, tag, container, '*');
  const scene = selfAndAncestors(container).at(-1)!;
  const block = starterFor(tag, container);
  if (!isNode(tag)) return insert(text, block, 'into', standsAlone(tag) ? scene : container);
  const covered =
    container === scene ? scene.children.filter((child) => isNode(child.tag) && !standsAlone(child.tag)) : [container];
  if (tag === MESH && scene.children.length) return insert(text, block, 'before', scene.children[0]);
  if (standsAlone(tag) || !covered.length || isSwitch(container.tag)) return insert(text, block, 'into', scene);
  // Around an effect that applies to its parent, a new one would take that parent's place.
  if (isAttached(container)) return add(text, tag, container.parent!);
  return wrap(text, block, covered[0], covered.at(-1));
}

/** An effect that does nothing but hold nodes, so that its tags can trade places with another's. */
const isWrapper = (item?: Item): item is Item =>
  !!item?.location.endTag &&
  isEffect(item.tag) &&
  !hasMesh(item) &&
  !item.scripts.length &&
  item.children.every((child) => isNode(child.tag));

/** These are about the model, so they stay when an effect on it is removed. */
const OUTLAST_EFFECTS = [LABEL, DIMENSION, STYLE, STEP, WHEN];

export type Action = 'up' | 'down' | 'in' | 'out' | 'remove';

/** The edit for each action that is possible. */
export function actionsFor(text: string, item: Item): Partial<Record<Action, () => Edit>> {
  const { parent, children } = item;
  if (!parent) return item.tag === SCENE ? {} : { remove: () => remove(text, item) };
  const at = parent.children.indexOf(item);
  const [previous, next] = [parent.children[at - 1], parent.children[at + 1]] as (Item | undefined)[];
  const serves = ({ tag }: Item) => !isNode(tag) && !OUTLAST_EFFECTS.includes(tag);

  const actions: ReturnType<typeof actionsFor> = {
    remove: () => (isEffect(item.tag) ? removeEffect(text, item, serves) : remove(text, item)),
  };
  if (previous) actions.up = () => move(text, item, 'before', previous);
  else if (!next && isWrapper(item) && isWrapper(parent)) actions.up = () => swap(text, item, parent);
  if (next) actions.down = () => move(text, item, 'after', next);
  else if (children.length === 1 && isWrapper(item) && isWrapper(children[0])) {
    actions.down = () => swap(text, item, children[0]);
  }
  if (previous && item.tag !== STEP && (isNode(previous.tag) || isSwitch(previous.tag)))
    actions.in = () => move(text, item, 'into', previous);
  if (parent.parent) actions.out = () => move(text, item, 'after', parent);
  return actions;
}
