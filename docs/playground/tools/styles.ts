// Restyles parts, with one <part-style> for each list of them. Of two that set the same thing, the later wins.
import { STEP, STYLE, WHEN } from '../markup/catalogue.ts';
import { type Attributes, type Edit, insert, remove, setAttributes, formatElement } from '../markup/edits.ts';
import { type Item, selfAndAncestors } from '../markup/outline.ts';
import { entriesOf, listOf, toggleParts } from '../markup/part-lists.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { currentStep, containerOf } from './steps.ts';

/** What takes back an earlier style's value. */
const NEUTRAL: Attributes = { move: '0 0 0', turn: '0 0 0', opacity: '1' };

const keyOf = (parts?: string) => entriesOf(parts).sort().join();
export const partsOf = ({ attributes }: Item): string => attributes.get('parts') || '*';

const leavesByTree = new WeakMap<object, Map<string, Set<string>>>();

/** The selectors of the single parts that a list picks. */
export function leavesOf(session: Session, model: Item, parts: string): Set<string> {
  const element = session.elementOf<EffectMesh>(model)!;
  const { partTree } = element;
  const known = leavesByTree.get(partTree) ?? new Map<string, Set<string>>();
  if (!known.has(parts)) {
    const all = [...partTree];
    for (const { children } of all) for (const child of children) all.push(child);
    const picked = new Set(element.matchParts(parts));
    const leaves = all.filter(({ children, selector }) => !children.length && picked.has(selector));
    // The mesh of a node that has children has a selector, but is no entry of the tree.
    const meshes = entriesOf(parts).filter(
      (entry) => !entry.startsWith('!') && !picked.has(entry) && !element.matchParts(entry).length,
    );
    leavesByTree.set(partTree, known.set(parts, new Set([...leaves.map(({ selector }) => selector), ...meshes])));
  }
  return known.get(parts)!;
}

/** The styles that set an attribute on any of these parts in the step on show, in order. */
export function settersOf(session: Session, model: Item, parts: string, name: string): Item[] {
  const current = currentStep(session);
  const isOn = (step: Item) => step === current || (step.attributes.has('keep') && step.index < current!.index);
  const reaches = (container?: Item): boolean =>
    container?.tag === STEP
      ? !container.attributes.has('hidden') && !!current && isOn(container) && reaches(container.parent)
      : selfAndAncestors(model).includes(container!);
  return session.outline.items.filter((item) => {
    const { tag, attributes, parent } = item;
    if (tag !== STYLE || !attributes.has(name) || attributes.has('hidden') || !reaches(parent)) return false;
    const styled = leavesOf(session, model, partsOf(item));
    return partsOf(item) === parts || [...leavesOf(session, model, parts)].some((leaf) => styled.has(leaf));
  });
}

/** Splits a list by the style that has the last word on an attribute, or none. */
export function splitByStyle(session: Session, model: Item, parts: string, name: string): [string, Item?][] {
  const setters = settersOf(session, model, parts, name);
  const all = setters.length ? [...leavesOf(session, model, parts)] : [];
  const groups = new Map<Item | undefined, string[]>();
  for (const leaf of all) {
    const style = setters.findLast((each) => leavesOf(session, model, partsOf(each)).has(leaf));
    (groups.get(style) ?? groups.set(style, []).get(style)!).push(leaf);
  }
  if (groups.size < 2) return [[parts, setters.at(-1)]];
  return [...groups].map(([style, leaves]) => {
    if (style && leavesOf(session, model, partsOf(style)).size === leaves.length) return [partsOf(style), style];
    if (style) return [listOf(leaves), style];
    const styled = [...groups].flatMap(([other, theirs]) => (other ? theirs : []));
    return [toggleParts(parts, styled, true) ?? listOf(leaves)];
  });
}

/** What all of these parts have for an attribute, if they agree. */
export function styleValue(session: Session, model: Item, parts: string, name: string): string | undefined {
  const values = new Set(splitByStyle(session, model, parts, name).map(([, style]) => style?.attributes.get(name)));
  return values.size === 1 ? [...values][0] : undefined;
}

/** The style for exactly these parts in the step on show. */
export const ownStyle = (session: Session, model: Item, parts: string): Item | undefined =>
  containerOf(session, model).children.findLast((item) => item.tag === STYLE && keyOf(partsOf(item)) === keyOf(parts));

/** Takes an attribute off a style, or the style away if that was all it said. */
export function unset(text: string, style: Item, name: string): Edit {
  const isAll = !style.children.length && [...style.attributes.keys()].every((each) => ['parts', name].includes(each));
  return isAll ? remove(text, style) : setAttributes(text, style, { [name]: null });
}

/** Makes these parts have `value`, or none, whatever other styles say. */
export function restyle(
  session: Session,
  model: Item,
  parts: string,
  [name, wanted]: [string, string | null],
  gesture?: string,
): void {
  const container = containerOf(session, model);
  const setters = settersOf(session, model, parts, name);
  const last = ownStyle(session, model, parts);
  const hasLastWord = last && !last.attributes.has('hidden') && setters.every(({ index }) => index <= last.index);
  const style = hasLastWord ? last : undefined;
  const value = wanted ?? (setters.some((setter) => setter !== style) ? (NEUTRAL[name] ?? null) : null);
  session.edit(
    (text) => {
      if (value === null) return style && unset(text, style, name);
      if (style) return setAttributes(text, style, { [name]: value });
      const block = formatElement(STYLE, { parts, [name]: value });
      // A reader's choice must still have the last word.
      const choice = container.children.find(({ tag, index }) => tag === WHEN && index > (setters.at(-1)?.index ?? 0));
      return choice ? insert(text, block, 'before', choice) : insert(text, block, 'into', container);
    },
    { gesture },
  );
}
