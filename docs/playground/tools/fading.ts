// Ghost, Hide and Isolate. Switching one off gives the parts back what they had before it was switched on.
import { STYLE } from '../markup/catalogue.ts';
import { formatElement, insert } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { entriesOf, listOf } from '../markup/part-lists.ts';
import type { Session } from '../session.ts';
import { containerOf } from './steps.ts';
import { leavesOf, ownStyle, partsOf, restyle, settersOf, styleValue, unset } from './styles.ts';

export const GHOST = '0.15';
export const HIDDEN = '0';
const OPAQUE = '1';

export function toggleOpacity(session: Session, model: Item, parts: string, opacity: string): void {
  const isOn = () => styleValue(session, model, parts, 'opacity') === opacity;
  if (!isOn()) return restyle(session, model, parts, ['opacity', opacity], 'opacity');
  const own = ownStyle(session, model, parts);
  if (own?.attributes.has('opacity')) session.edit((text) => unset(text, own, 'opacity'), { gesture: 'opacity' });
  // Other styles say the same of all of them.
  if (isOn()) restyle(session, session.outline.items[model.index], parts, ['opacity', null], 'opacity');
}

/** The style in the step on show that ghosts all but some parts. */
const isolationIn = (session: Session, model: Item) =>
  containerOf(session, model).children.findLast(
    (item) =>
      item.tag === STYLE &&
      item.attributes.get('opacity') === GHOST &&
      entriesOf(partsOf(item)).every((entry) => entry.startsWith('!')),
  );

/** The opacity of each part that has one, by its selector. */
function opacities(session: Session, model: Item): Map<string, number> {
  return new Map(
    settersOf(session, model, '*', 'opacity').flatMap((style) =>
      [...leavesOf(session, model, partsOf(style))].map(
        (leaf) => [leaf, Number(style.attributes.get('opacity'))] as const,
      ),
    ),
  );
}

export function isIsolated(session: Session, model: Item, parts: string): boolean {
  const isolation = isolationIn(session, model);
  if (!isolation) return false;
  const [picked, ghosted] = [leavesOf(session, model, parts), leavesOf(session, model, partsOf(isolation))];
  const opacity = opacities(session, model);
  const isAsWanted = (leaf: string) =>
    picked.has(leaf) ? !ghosted.has(leaf) && opacity.get(leaf) !== 0 : ghosted.has(leaf) || opacity.get(leaf) === 0;
  return [...leavesOf(session, model, '*')].every(isAsWanted);
}

function endIsolation(session: Session, model: Item): void {
  const isolation = isolationIn(session, model);
  if (!isolation) return;
  // What brought the isolated parts into view stands just before it.
  const before = isolation.parent!.children[isolation.parent!.children.indexOf(isolation) - 1] as Item | undefined;
  const isShowing =
    before?.tag === STYLE &&
    before.attributes.get('opacity') === OPAQUE &&
    ![...leavesOf(session, model, partsOf(before))].some((leaf) =>
      leavesOf(session, model, partsOf(isolation)).has(leaf),
    );
  session.edit((text) => unset(text, isolation, 'opacity'), { gesture: 'opacity' });
  if (isShowing) {
    session.edit((text) => unset(text, session.outline.items[before.index], 'opacity'), { gesture: 'opacity' });
  }
}

/** The shortest list at hand for the hidden parts: the styles' own entries, where those still hold. */
function hiddenEntries(session: Session, model: Item, hidden: Set<string>): string[] {
  const left = new Set(hidden);
  const entries = settersOf(session, model, '*', 'opacity').flatMap((style) =>
    entriesOf(partsOf(style)).filter((entry) => {
      const leaves = entry.startsWith('!') ? [] : [...leavesOf(session, model, entry)];
      if (!leaves.some((leaf) => left.has(leaf)) || !leaves.every((leaf) => hidden.has(leaf))) return false;
      for (const leaf of leaves) left.delete(leaf);
      return true;
    }),
  );
  return [...entries, ...[...left].flatMap((leaf) => entriesOf(leaf))];
}

/** `getModel` is asked again after each edit, which makes a new outline. */
export function toggleIsolation(session: Session, getModel: () => Item, parts: string): void {
  const wasOn = isIsolated(session, getModel(), parts);
  endIsolation(session, getModel());
  if (wasOn) return;
  const model = getModel();
  const picked = leavesOf(session, model, parts);
  const opacity = opacities(session, model);
  // Hidden parts stay hidden, where a later style would make ghosts of them.
  const hidden = new Set([...opacity].flatMap(([leaf, value]) => (value === 0 && !picked.has(leaf) ? leaf : [])));
  const hasExceptions = entriesOf(parts).some((entry) => entry.startsWith('!'));
  const spared = [...entriesOf(hasExceptions ? listOf([...picked]) : parts), ...hiddenEntries(session, model, hidden)];
  const isFaint = [...picked].some((leaf) => (opacity.get(leaf) ?? 1) <= Number(GHOST));
  const styles = [
    ...(isFaint ? [formatElement(STYLE, { parts, opacity: OPAQUE })] : []),
    formatElement(STYLE, { parts: listOf(spared.map((entry) => `!${entry}`)), opacity: GHOST }),
  ];
  session.edit((text) => insert(text, styles.join('\n'), 'into', containerOf(session, model)), { gesture: 'opacity' });
}
