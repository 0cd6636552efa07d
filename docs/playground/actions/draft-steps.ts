// Writes assembly instructions from a model's geometry, as ordinary steps to reorder and edit.
import { STEP } from '../markup/catalogue.ts';
import { formatElement, insert, remove } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { formatList } from '../notices.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { addGuideLists } from '../tools/parts-lists.ts';
import { stepsOf } from '../tools/steps.ts';

export async function draftSteps(session: Session, model: Item): Promise<void> {
  const { notices } = session;
  const mesh = session.elementOf<EffectMesh>(model)!;
  const { partTree } = mesh;
  const steps = await notices.track('Drafting the steps…', (signal, onprogress) =>
    mesh.draftSteps({ signal, onprogress }),
  );
  if (!steps) return;
  if (!session.itemOf(mesh) || mesh.partTree !== partTree) throw new Error('The model changed meanwhile. Draft again.');

  session.history.endGesture();
  const old = stepsOf(session);
  // One at a time and from the last, since each removal also takes the white space around it.
  for (const { index } of old.toReversed()) {
    session.edit((text) => remove(text, session.outline.items[index]), { gesture: 'draft' });
  }
  const block = steps.map(({ attributes, caption }) => formatElement(STEP, attributes, caption)).join('\n');
  const item = session.itemOf(mesh)!;
  session.edit((text) => insert(text, block, 'into', item), { gesture: 'draft', selects: true });
  addGuideLists(session, session.itemOf(mesh)!, 'draft');
  session.history.endGesture();
  session.preview.scene!.resetCamera();

  const blocked = steps.flatMap(({ isBlocked }, at) => (isBlocked ? String(at + 1) : []));
  const said = [
    `Drafted ${steps.length} steps.`,
    blocked.length && `Check step ${formatList(blocked)}, whose parts have no free way in.`,
    old.length && 'Undo brings back the steps that you had.',
  ];
  notices.tell(said.filter(Boolean).join(' '));
}
