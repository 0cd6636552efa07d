// The view that the author has turned to, and the steps that each have one.
import { SCENE, STEP } from '../markup/catalogue.ts';
import { type Attributes, insert, spellElement } from '../markup/edits.ts';
import { type Item, lineage } from '../markup/outline.ts';
import type { Session } from '../session.ts';
import { spellPoint } from './axes.ts';

/** Of the first scene, which is the one that the tools work on. */
export function stepsOf({ outline: { items } }: Session): Item[] {
  const scene = items.find(({ tag }) => tag === SCENE);
  return items.filter((item) => item.tag === STEP && !item.attributes.has('hidden') && lineage(item).includes(scene!));
}

export function currentStep(session: Session): Item | undefined {
  const steps = stepsOf(session);
  return steps[Math.min(session.preview.scene?.step ?? 1, steps.length) - 1];
}

/** Only in the preview: the text goes on starting at its first step. */
export function showStep(session: Session, step: Item): void {
  const { scene } = session.preview;
  const number = stepsOf(session).indexOf(step) + 1;
  if (scene && number) scene.step = number;
}

/** Where a change to a model goes: into the step on show, if that is about this model. */
export function holderOf(session: Session, model: Item): Item {
  const step = currentStep(session);
  return step && lineage(model).includes(step.parent!) ? step : model;
}

// The scene is not upgraded until the frame's script has run.
export const isTurned = ({ preview }: Session): boolean => !!preview.scene?.getCameraView?.().steered;

/** The present view, in a way that suits a frame of any shape. */
function presentView({ preview }: Session): Attributes {
  const { orbit, target, distance } = preview.scene!.getCameraView();
  const [azimuth, elevation, zoom] = [+orbit[0].toFixed(1), +orbit[1].toFixed(1), +orbit[2].toPrecision(3)];
  return {
    'camera-position': null,
    'camera-orbit': [azimuth, elevation, ...(zoom === 1 ? [] : [zoom])].join(' '),
    'camera-target': target && spellPoint(target, distance),
  };
}

const viewHolder = (session: Session) => session.elementOf(currentStep(session)) ?? session.preview.scene;

export function keepView(session: Session): void {
  session.setAttributes(viewHolder(session), presentView(session));
  session.preview.scene!.resetCamera();
}

/** Fits these parts in the frame, from the present angle; or all of the scene again. */
export function frameParts(session: Session, parts: string | null): void {
  const view = presentView(session);
  const angle = view['camera-orbit']!.split(' ').slice(0, 2).join(' ');
  session.setAttributes(viewHolder(session), {
    ...view,
    'camera-orbit': angle,
    'camera-target': null,
    'focus-parts': parts,
  });
  session.preview.scene!.resetCamera();
}

export const framedParts = (session: Session): string | null =>
  viewHolder(session)?.getAttribute('focus-parts') ?? null;

/** Adds a step after the one on show, with the present view, and shows it. */
export function addStep(session: Session, model?: Item): void {
  const before = currentStep(session);
  // A zoom is relative to what is framed.
  const framed = before?.attributes.get('focus-parts') ?? null;
  const block = spellElement(STEP, { ...presentView(session), 'focus-parts': framed });
  const holder = model ?? session.outline.items.find(({ tag }) => tag === SCENE)!;
  session.edit((text) => (before ? insert(text, block, 'after', before) : insert(text, block, 'into', holder)), {
    selects: true,
  });
  session.select(session.selected!);
  session.preview.scene!.resetCamera();
}
