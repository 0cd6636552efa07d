// The steps of a guide. What the author changes goes into the one on show.
import { STEP } from '../markup/catalogue.ts';
import { type Item, selfAndAncestors } from '../markup/outline.ts';
import type { Session } from '../session.ts';

export function stepsOf({ outline: { items }, sceneItem }: Session): Item[] {
  return items.filter(
    (item) => item.tag === STEP && !item.attributes.has('hidden') && selfAndAncestors(item).includes(sceneItem!),
  );
}

export function currentStep(session: Session): Item | undefined {
  const steps = stepsOf(session);
  return steps[Math.min(session.preview.scene?.step ?? 1, steps.length) - 1];
}

/** The step that an item is, or stands in. */
export const stepAround = (session: Session, item?: Item): Item | undefined =>
  stepsOf(session).find((step) => selfAndAncestors(item).includes(step));

/** Only in the preview: the text goes on starting at its first step. */
export function showStep(session: Session, step?: Item): void {
  const { scene } = session.preview;
  if (scene && step && step !== currentStep(session)) scene.step = stepsOf(session).indexOf(step) + 1;
}

/** Where a change to a model goes: into the step on show, if that is about this model. */
export function containerOf(session: Session, model: Item): Item {
  const step = currentStep(session);
  return step && selfAndAncestors(model).includes(step.parent!) ? step : model;
}

/** The selection is never in a step that is not on show: each of the two follows the other. */
export function linkSelectionToSteps(session: Session): void {
  session.addEventListener('reveal', (event) =>
    showStep(session, stepAround(session, (event as CustomEvent<Item>).detail)),
  );
  session.addEventListener('change', () => {
    if (session.isTyping || session.isIncomplete) return;
    const step = stepAround(session, session.selected);
    if (step && step !== currentStep(session)) session.select(currentStep(session)!);
  });
}
