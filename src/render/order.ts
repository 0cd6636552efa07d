import type { Pass } from '../effect/effect.ts';
import { findPass, passName, NORMAL_PASS, passesOf } from '../effect/passes.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import { materialShaderOf } from './program-key.ts';

// Puts items and effects' passes in element order.

export type Entry =
  /** The normal pass of some items. */
  | { items: Item[]; owner?: undefined }
  /** Some of an effect's own passes. `innermost` are the items on which no effect of its kind lies further in. */
  | { items: Item[]; owner: SceneNode; innermost: Item[]; passes: Pass[]; isFirst?: boolean };

/** Its effect's passes, or the one that its `show-pass` picks. */
function shownPasses(node: SceneNode): Pass[] {
  const { effect, host } = node;
  const { showPass } = node.values;
  const all = passesOf(effect!);
  const shown = showPass && findPass(all, showPass);
  if (showPass && !shown)
    host.warn(`show-pass="${showPass}" is not one of its passes: ${all.map(passName).join(', ')}.`);
  // A material's passes take the place of the normal one.
  return materialShaderOf(node) ? [NORMAL_PASS] : shown ? [shown] : all;
}

/** `level` counts the groups that all these items are already inside. */
function addItems(entries: Entry[], items: Item[], level: number, drawsNormally: boolean): void {
  for (let start = 0, end = 0; start < items.length; start = end) {
    const owner = items[start].stack.groups[level];
    while (end < items.length && items[end].stack.groups[level] === owner) end++;
    const run = items.slice(start, end);
    if (!owner) {
      if (drawsNormally) entries.push({ items: run });
      continue;
    }
    const covered = run.filter(({ stack }) => stack.effects.includes(owner));
    const isOwners = ({ effect }: SceneNode) => effect === owner.effect;
    const innermost = covered.filter(({ stack }) => stack.effects.find(isOwners) === owner);
    const passes = shownPasses(owner);
    const normal = passes.indexOf(NORMAL_PASS);
    // What its `parts` leave out is drawn first, so that it can hide the rest.
    const uncovered = covered.length < run.length ? run.filter(({ stack }) => !stack.effects.includes(owner)) : [];
    addItems(entries, uncovered, level + 1, drawsNormally);
    if (!covered.length) continue;
    const own = { items: covered, owner, innermost };
    entries.push({ ...own, passes: passes.slice(0, Math.max(normal, 0)), isFirst: true });
    addItems(entries, covered, level + 1, drawsNormally && normal >= 0);
    entries.push({ ...own, passes: passes.slice(normal + 1) });
  }
}

/** A screen effect with no mesh in it has no items to carry it, so its place is found by its node. */
export function putInOrder(items: Item[], effects: SceneNode[]): Entry[] {
  const entries: Entry[] = [];
  let start = 0;
  for (const owner of effects) {
    if (owner.firstItem < owner.endItem || !owner.effect!.passes?.some(({ screen }) => screen)) continue;
    let end = start;
    while (items[end]?.index < owner.firstItem) end++;
    addItems(entries, items.slice(start, end), 0, true);
    start = end;
    const passes = shownPasses(owner).filter(({ screen }) => screen);
    entries.push({ items: [], owner, innermost: [], passes, isFirst: true });
  }
  addItems(entries, items.slice(start), 0, true);
  return entries;
}
