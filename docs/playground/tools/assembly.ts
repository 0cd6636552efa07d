// Assembly instructions by pointing: which step adds or removes the picked parts, their trail, and their name.
import { STYLE } from '../markup/catalogue.ts';
import { formatElement, insert, setAttributes } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { entriesOf, toggleParts } from '../markup/part-lists.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { addGuideLists, assemblyLists } from './parts-lists.ts';
import { containerOf, currentStep, stepsOf } from './steps.ts';
import { leavesOf, partsOf, restyle, settersOf, unset } from './styles.ts';
import { addStep } from './view.ts';

export type Kind = 'adds' | 'removes';

const GESTURE = 'assembly';

/** Which of these parts' leaves an attribute of an element has, and which it lacks. */
function compare(session: Session, model: Item, parts: string, list?: string): Record<'has' | 'lacks', string[]> {
  const listed = list ? leavesOf(session, model, list) : new Set();
  const leaves = [...leavesOf(session, model, parts)];
  return { has: leaves.filter((leaf) => listed.has(leaf)), lacks: leaves.filter((leaf) => !listed.has(leaf)) };
}

/** The list without these parts. Entries that are wholly among them go, and what is left of the others is excepted. */
function without(session: Session, model: Item, list: string, parts: string): string | null {
  const gone = entriesOf(list).filter(
    (entry) => !entry.startsWith('!') && !compare(session, model, entry, parts).lacks.length,
  );
  const rest = toggleParts(list, gone, true);
  if (!rest) return null;
  const whole = entriesOf(parts).filter(
    (entry) => !entry.startsWith('!') && !compare(session, model, entry, rest).lacks.length,
  );
  const less = toggleParts(rest, whole, true);
  return less && toggleParts(less, compare(session, model, parts, less).has, true);
}

/** Whether the step on show adds, or removes, all of these parts. */
export function stepDoes(session: Session, model: Item, parts: string, kind: Kind): boolean {
  const list = containerOf(session, model).attributes.get(kind);
  return !!list && !compare(session, model, parts, list).lacks.length;
}

/** Has the step on show add or remove these parts, or no longer do so. With no step yet, it makes one. */
export function toggleInStep(session: Session, mesh: EffectMesh, parts: string, kind: Kind): void {
  const model = () => session.itemOf(mesh)!;
  const other = kind === 'adds' ? 'removes' : 'adds';
  const wasGuide = assemblyLists(session).length > 0;
  if (!currentStep(session)) addStep(session, model());
  const step = currentStep(session)!;
  const isOn = stepDoes(session, model(), parts, kind);
  const has = ({ attributes }: Item, name: Kind) =>
    compare(session, model(), parts, attributes.get(name)).has.length > 0;
  // A part goes in only once, unless some step takes it out again.
  const comesAndGoes = stepsOf(session).some((each) => each !== step && has(each, other));
  session.edit(
    (text) =>
      stepsOf(session).flatMap((each) => {
        const less = (name: Kind) => without(session, model(), each.attributes.get(name)!, parts);
        if (each !== step)
          return isOn || comesAndGoes || !has(each, kind) ? [] : setAttributes(text, each, { [kind]: less(kind) });
        const { lacks } = compare(session, model(), parts, each.attributes.get(kind));
        const wanted = parts.includes('!') ? lacks : entriesOf(parts);
        return setAttributes(text, each, {
          [kind]: isOn ? less(kind) : toggleParts(each.attributes.get(kind) ?? '', wanted, false),
          ...(has(each, other) && { [other]: less(other) }),
        });
      }),
    { gesture: GESTURE },
  );
  if (!wasGuide) addGuideLists(session, model(), GESTURE);
}

export const hasTrail = (session: Session, model: Item, parts: string): boolean =>
  settersOf(session, model, parts, 'trail').length > 0;

/** No style can take another's trail back, so it goes from each that has it. */
export function toggleTrail(session: Session, model: Item, parts: string): void {
  const setters = settersOf(session, model, parts, 'trail');
  if (!setters.length) return restyle(session, model, parts, ['trail', '']);
  for (const { index } of setters.toReversed())
    session.edit((text) => unset(text, session.outline.items[index], 'trail'), { gesture: GESTURE });
}

/** A name holds in every step, so its style stands in the model itself. */
export function rename(session: Session, model: Item, parts: string, label: string): void {
  const last = settersOf(session, model, parts, 'label').findLast(({ parent }) => parent === model);
  const own = last && partsOf(last) === parts ? last : undefined;
  session.edit(
    (text) => {
      if (!label.trim()) return own && unset(text, own, 'label');
      return own
        ? setAttributes(text, own, { label })
        : insert(text, formatElement(STYLE, { parts, label }), 'into', model);
    },
    { gesture: 'label' },
  );
}
