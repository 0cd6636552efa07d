// The parts lists that stand beside the scene: one of all the parts, and in a guide, one of the step's.
import { PARTS, STEP } from '../markup/catalogue.ts';
import { formatElement, indent, insert, remove, setAttributes } from '../markup/edits.ts';
import { type Item, readOutline } from '../markup/outline.ts';
import { entriesOf, listOf } from '../markup/part-lists.ts';
import type { Session } from '../session.ts';
import { leavesOf } from './styles.ts';

export const listsOf = ({ outline }: Session): Item[] => outline.items.filter(({ tag }) => tag === PARTS);

/** Every list of parts that a step adds or removes. */
export const assemblyLists = ({ outline }: Session): string[] =>
  outline.items.flatMap(({ tag, attributes }) =>
    tag === STEP ? ['adds', 'removes'].flatMap((name) => attributes.get(name) || []) : [],
  );

/** Gives the model an id if it has none. Of several models, as from a folder of STL files, the scene gets one. */
function idFor(session: Session, model: Item, gesture?: string): string {
  const { items } = session.outline;
  const subject = items.filter(({ attributes }) => attributes.has('src')).length > 1 ? session.sceneItem! : model;
  let id = subject.attributes.get('id');
  if (id) return id;
  id = 'model';
  for (let count = 2; session.preview.frame.view?.document.getElementById(id); count++) id = `model-${count}`;
  session.setAttributes(session.elementOf(subject), { id }, gesture);
  return id;
}

export function removeLists(session: Session, gesture?: string): void {
  // One at a time and from the last, since each removal also takes the white space around it.
  for (const { index } of listsOf(session).toReversed())
    session.edit((text) => remove(text, session.outline.items[index]), { gesture });
  const isEmpty = ({ location: { startTag, endTag } }: Item) =>
    !session.text.slice(startTag!.endOffset, endTag?.startOffset).trim();
  const aside = readOutline(session.text, (tag) => tag === 'aside').items.find(isEmpty);
  if (aside) session.edit((text) => remove(text, aside), { gesture });
}

/** Writes the lists that suit the work as it is. A sub-assembly that a step moves whole counts as one part. */
export function addLists(session: Session, model: Item, gesture?: string): void {
  const moved = assemblyLists(session);
  const groups = moved
    .flatMap((list) => entriesOf(list))
    .filter((entry) => !entry.startsWith('!') && leavesOf(session, model, entry).size > 1);
  const common = { for: idFor(session, model, gesture), together: listOf([...new Set(groups)]) || null };
  const lists = moved.length
    ? [
        formatElement(PARTS, { ...common, 'this-step': '', balloons: '' }, 'In this step'),
        formatElement(PARTS, common, 'All parts'),
      ]
    : [formatElement(PARTS, common)];
  const block = `<aside>${indent(`\n${lists.join('\n')}`)}\n</aside>`;
  session.edit((text) => insert(text, block, 'after', session.sceneItem!), { gesture });
}

/** For work that has just become a guide. Lists that its author has shaped are left as they are. */
export function addGuideLists(session: Session, model: Item, gesture: string): void {
  const isOurs = ({ parent, attributes }: Item) => !parent && !attributes.has('parts') && !attributes.has('style');
  if (!listsOf(session).every(isOurs)) return;
  const mesh = session.elementOf(model);
  removeLists(session, gesture);
  addLists(session, session.itemOf(mesh)!, gesture);
}

/** All the lists get it, so that their numbers agree. */
export function setTogether(session: Session, together: string | null, gesture: string): void {
  session.edit((text) => listsOf(session).flatMap((list) => setAttributes(text, list, { together })), { gesture });
}
