// Scenes that are loaded out of sight, so that the one on show is left as it is.
import { SCENE, STEP } from '../markup/catalogue.ts';
import type { Attributes } from '../markup/edits.ts';
import type { EffectMesh, EffectScene } from './elements.ts';
import type { Preview } from './preview.ts';

/** In pixels. */
const POSTER_WIDTH = 1200;
/** In milliseconds. Shadows take some fifty times as long as a picture without, which is minutes with no GPU. */
const QUICK_PICTURE = 350;

interface Reports {
  errors: string[];
  warnings: string[];
}

async function withOffscreenScene<T>(
  preview: Preview,
  model: Element,
  use: (scene: EffectScene, reports: Reports) => Promise<T>,
): Promise<T> {
  const { view } = preview.frame;
  if (!view) throw new Error('The preview is still starting. Try again.');
  const stage = view.document.createElement('div');
  stage.dataset.gizmo = 'offscreen';
  const reports: Reports = { errors: [], warnings: [] };
  stage.addEventListener('effect-error', ({ message }) => reports.errors.push(message));
  stage.addEventListener('effect-warning', ({ message }) => reports.warnings.push(message));
  const scene = stage.appendChild(view.document.importNode(model, true)) as EffectScene;
  scene.setAttribute('loading', 'eager');
  view.document.body.append(stage);
  try {
    return await use(scene, reports);
  } finally {
    stage.remove();
  }
}

export interface LoadReport {
  /** Why the file cannot be used. */
  error?: string;
  warnings: string[];
  /** The URLs of the other files that a model has loaded. */
  used: string[];
}

/** Loads a scene that names one file. */
export function tryLoading(preview: Preview, markup: string): Promise<LoadReport> {
  const model = new DOMParser().parseFromString(markup, 'text/html').querySelector(SCENE)!;
  return withOffscreenScene(preview, model, async (scene, { errors, warnings }) => {
    await scene.settled();
    const used = [...((scene.firstElementChild as EffectMesh | null)?.modelFiles.values() ?? [])];
    return { used, error: errors.find((message) => message.startsWith('Could not load')), warnings };
  });
}

async function drawWithinBudget(scene: EffectScene, onHurry: () => void): Promise<Blob> {
  const { shadows } = scene;
  scene.shadows = 'none';
  // The first picture waits for files and programs too.
  await scene.toBlob({ labels: true });
  const start = performance.now();
  const plain = await scene.toBlob({ labels: true });
  if (performance.now() - start > QUICK_PICTURE) return (onHurry(), plain);
  scene.shadows = shadows;
  return scene.toBlob({ labels: true });
}

async function isBlank(picture: Blob): Promise<boolean> {
  const image = await createImageBitmap(picture);
  const { width, height } = image;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return !context.getImageData(0, 0, width, height).data.some(Boolean);
}

export interface CopyOptions {
  /** The number of the step to show, and attributes that replace those of its view. */
  step?: number;
  view?: Attributes;
}

/** Uses a copy of the scene that has no gizmos, at the preview's size. It throws if that could not all be drawn. */
export function withSceneCopy<T>(
  preview: Preview,
  { step, view = {} }: CopyOptions,
  use: (scene: EffectScene) => Promise<T>,
): Promise<T> {
  const model = preview.wanted!.querySelector(SCENE)!.cloneNode(true) as HTMLElement;
  if (step) {
    model.setAttribute('step', String(step));
    const element = model.querySelectorAll(`${STEP}:not([hidden])`)[step - 1];
    for (const [name, value] of Object.entries(view)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
  const { width, height } = preview.scene!.getBoundingClientRect();
  Object.assign(model.style, { width: `${width}px`, height: `${height}px`, maxWidth: 'none' });
  // The page's own elements are linked to the scene on show.
  for (const element of model.querySelectorAll('[linked-to]')) element.removeAttribute('linked-to');
  return withOffscreenScene(preview, model, async (scene, { errors }) => {
    const check = () => {
      if (errors.length) throw new Error('Some of the scene cannot be drawn, so nothing was saved. See the errors.');
    };
    await scene.settled();
    check();
    const result = await use(scene);
    check();
    return result;
  });
}

/** With its labels, at one size whatever the window's. `onHurry` allows it to leave out slow shadows, and is called if it does. */
export const drawPoster = (preview: Preview, options: CopyOptions, onHurry?: () => void): Promise<Blob> =>
  withSceneCopy(preview, options, async (scene) => {
    // It is magnified rather than laid out anew, so that labels take the same share of it as of the preview.
    scene.style.transform = `scale(${POSTER_WIDTH / devicePixelRatio / parseFloat(scene.style.width)})`;
    const picture = await (onHurry && scene.shadows !== 'none'
      ? drawWithinBudget(scene, onHurry)
      : scene.toBlob({ labels: true }));
    if (await isBlank(picture)) throw new Error('The scene shows nothing, so nothing was saved.');
    return picture;
  });
