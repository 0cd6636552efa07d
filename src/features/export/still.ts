import {
  CaptureController,
  currentGpu,
  type LiveScene,
  type PictureOptions,
  ViewportController,
} from '../../core/index.ts';
import { backgroundsOf, paintBackgrounds } from './background.ts';
import { paintOverlays, settleOverlays } from './overlays.ts';
import { inTurn, OfflineSession, sequenceOf } from './session.ts';
import { sizeFor } from './size.ts';

/** A scene that is off screen gets no frames, so it has yet to find how large its textures are in the picture. */
async function loadTextures(scene: LiveScene): Promise<void> {
  if (scene.visible || !scene.list?.refs.imageTextures.size) return;
  const settling = scene.settled();
  if (scene.update()) scene.finishFrame();
  await settling;
}

/** The scene as it is on the page. One that is off screen gets no frames, so its labels are placed first. */
function drawAsShown(scene: LiveScene, labels?: boolean): HTMLCanvasElement {
  if (labels && !scene.visible) settleOverlays(scene);
  const canvas = scene.plugins.use(CaptureController).draw();
  if (labels) paintOverlays(scene, canvas);
  return canvas;
}

async function drawOffline(scene: LiveScene, options: PictureOptions): Promise<HTMLCanvasElement> {
  const { step, labels } = options;
  const sequence = sequenceOf(scene);
  const count = sequence?.steps.length ?? 0;
  if (step !== undefined && !(Number.isInteger(step) && step >= 1 && step <= count)) {
    throw new RangeError(`There is no step ${step}: the scene has ${count ? `steps 1 to ${count}` : 'no steps'}.`);
  }
  const session = new OfflineSession(scene, sizeFor(scene, options));
  try {
    if (step) sequence!.preview({ step, caption: true, buttons: true });
    await session.load();
    session.settle();
    // Only now is it known how large its textures are in the picture.
    await session.load();
    await session.refine();
    const canvas = session.draw();
    if (labels) paintOverlays(scene, canvas);
    return canvas;
  } finally {
    session.close();
  }
}

/** `toBlob()`, once the scene has settled. */
export const encodeStill = (scene: LiveScene, options: PictureOptions): Promise<Blob> =>
  inTurn(scene, async () => {
    const { type, quality, step, width, height, background } = options;
    const viewport = scene.plugins.use(ViewportController);
    viewport.measure();
    viewport.resize(1);
    // A JPEG has no alpha, and would be black where the page shows through.
    const isOpaque = background !== undefined || type === 'image/jpeg';
    const backgrounds = isOpaque ? backgroundsOf(scene.host.element, background) : [];
    const isAsShown = [step, width, height].every((option) => option === undefined);
    if (isAsShown) await loadTextures(scene);
    const gpu = currentGpu();
    const canvas = isAsShown ? drawAsShown(scene, options.labels) : await drawOffline(scene, options);
    paintBackgrounds(canvas.getContext('2d')!, backgrounds);
    const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, quality));
    // Drawing is deferred, so a context that is lost at any time up to here may have left the picture empty.
    if (currentGpu() !== gpu) throw new Error('WebGL 2 is not available.');
    if (!blob) throw new Error('The picture could not be encoded.');
    return blob;
  });
