// The camera's view, and how it is written into the scene or a step.
import { STEP } from '../markup/catalogue.ts';
import { type Attributes, formatElement, insert, setAttributes } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import type { CameraView } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { formatPoint } from './axes.ts';
import { currentStep } from './steps.ts';

/** In degrees. Angles are written to a tenth. */
const SAME_ANGLE = 0.2;

// The scene is not upgraded until the frame's script has run.
export const isCameraMoved = ({ preview }: Session): boolean => !!preview.scene?.getCameraView?.().steered;

function formatOrbit([azimuth, elevation, zoom]: number[]): string {
  const rounded = +zoom.toPrecision(3);
  return [+azimuth.toFixed(1), +elevation.toFixed(1), ...(rounded === 1 ? [] : [rounded])].join(' ');
}

/** In a way that suits a frame of any shape. */
export const attributesOf = ({ orbit, target, distance }: CameraView): Attributes => ({
  'camera-position': null,
  'camera-orbit': formatOrbit(orbit),
  'camera-target': target && formatPoint(target, distance),
});

const unzoomed = (view: CameraView): CameraView => ({ ...view, orbit: [view.orbit[0], view.orbit[1], 1] });

/** The element whose attributes give the view. */
const viewOwner = (session: Session) => session.elementOf(currentStep(session)) ?? session.preview.scene;

/**
 * A zoom is relative to the distance at which the content fits, which depends on a step's labels, caption and moved
 * parts. So it is corrected once the view that it was written for has been laid out. This resolves after the first try.
 */
async function keepDistance(session: Session, owner: Element, { orbit, distance }: CameraView): Promise<void> {
  const scene = session.preview.scene!;
  let written = owner.getAttribute('camera-orbit');
  const correct = () => {
    const isUntouched = viewOwner(session) === owner && owner.getAttribute('camera-orbit') === written;
    const [now, item] = [scene.getCameraView(), session.itemOf(owner)];
    const hasArrived = [0, 1].every((axis) => Math.abs(now.orbit[axis] - orbit[axis]) < SAME_ANGLE);
    if (!isUntouched || !item || !hasArrived || now.steered) return;
    written = formatOrbit([orbit[0], orbit[1], (now.orbit[2] * now.distance) / distance]);
    session.amend(setAttributes(session.text, item, { 'camera-orbit': written }));
  };
  // The first frame is usually enough, and then the camera never sets off for the wrong distance.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  correct();
  void scene.settled().then(correct);
}

/** Writes a view into the step on show, or else the scene. */
export function keepView(session: Session, view = session.preview.scene!.getCameraView()): Promise<void> {
  const owner = viewOwner(session)!;
  session.setAttributes(owner, attributesOf(view));
  session.preview.scene!.resetCamera();
  return keepDistance(session, owner, view);
}

/** Fits these parts in the frame, from the present angle; or all of the scene again. */
export function frameParts(session: Session, parts: string | null): void {
  const scene = session.preview.scene!;
  const view = attributesOf({ ...unzoomed(scene.getCameraView()), target: null });
  session.setAttributes(viewOwner(session), { ...view, 'focus-parts': parts });
  scene.resetCamera();
}

export const framedParts = (session: Session): string | null => viewOwner(session)?.getAttribute('focus-parts') ?? null;

/** Adds a step after the one on show, with the present view, and shows it. */
export function addStep(session: Session, model?: Item): void {
  const scene = session.preview.scene!;
  const before = currentStep(session);
  const view = scene.getCameraView();
  const { cameraOrbit, cameraPosition } = viewOwner(session) as typeof scene;
  // A view in which the content just fits goes on doing so. Any other keeps its distance.
  const isFitted = !view.steered && !cameraPosition && (cameraOrbit ?? scene.cameraOrbit)?.[2] === 1;
  const inherited = ['focus-parts', 'fov', 'projection'].map((name) => [name, before?.attributes.get(name) ?? null]);
  const block = formatElement(STEP, {
    ...attributesOf(isFitted ? unzoomed(view) : view),
    ...Object.fromEntries(inherited),
  });
  session.edit((text) => insert(text, block, before ? 'after' : 'into', before ?? model ?? session.sceneItem!), {
    selects: true,
  });
  scene.resetCamera();
  if (!isFitted) void keepDistance(session, viewOwner(session)!, view);
}
