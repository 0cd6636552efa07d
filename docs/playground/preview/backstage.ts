// Scenes that are loaded out of sight, so that the one on show is left as it is.
import { MESH, SCENE } from '../markup/catalogue.ts';
import type { EffectScene } from './elements.ts';
import type { Preview } from './preview.ts';

/** In pixels. */
const POSTER_WIDTH = 1200;
/** In milliseconds. Shadows take some fifty times as long as a picture without, which is minutes with no GPU. */
const QUICK_PICTURE = 350;

interface Reports {
  errors: string[];
  warnings: string[];
}

async function backstage<T>(
  preview: Preview,
  model: Element,
  use: (scene: EffectScene, reports: Reports) => Promise<T>,
): Promise<T> {
  const { view } = preview.frame;
  if (!view) throw new Error('The preview is still starting. Try again.');
  const stage = view.document.createElement('div');
  stage.dataset.aid = 'backstage';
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

/** Loads a model, and throws if it cannot be used. Returns what is missing from it. */
export function tryModel(preview: Preview, url: string): Promise<string[]> {
  const page = new DOMParser().parseFromString(`<${SCENE}><${MESH}></${MESH}></${SCENE}>`, 'text/html');
  page.querySelector(MESH)!.setAttribute('src', url);
  return backstage(preview, page.querySelector(SCENE)!, async (scene, { errors, warnings }) => {
    await new Promise((resolve) => {
      for (const type of ['effect-load', 'effect-error']) scene.firstChild!.addEventListener(type, resolve);
    });
    // The element's own listener has run before those above it.
    await scene.updateComplete;
    const failure = errors.find((message) => message.startsWith('Could not load'));
    if (failure) throw new Error(failure);
    return warnings;
  });
}

async function drawInTime(scene: EffectScene, onHurry: () => void): Promise<Blob> {
  const { shadows } = scene;
  scene.shadows = 'none';
  // The first picture waits for files and programs too.
  await scene.toBlob();
  const start = performance.now();
  const plain = await scene.toBlob();
  if (performance.now() - start > QUICK_PICTURE) return (onHurry(), plain);
  scene.shadows = shadows;
  return scene.toBlob();
}

async function isBlank(picture: Blob): Promise<boolean> {
  const image = await createImageBitmap(picture);
  const { width, height } = image;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return !context.getImageData(0, 0, width, height).data.some(Boolean);
}

/**
 * The scene as a reader first sees it, at one size whatever the window's. It throws if that is not all there.
 * `onHurry` lets it leave out shadows that would be slow, and hears of that.
 */
export function drawPoster(preview: Preview, onHurry?: () => void): Promise<Blob> {
  const model = preview.wanted!.querySelector(SCENE)!.cloneNode(true) as HTMLElement;
  const { width, height } = preview.scene!.getBoundingClientRect();
  const across = POSTER_WIDTH / devicePixelRatio;
  Object.assign(model.style, { width: `${across}px`, height: `${(across * height) / width}px`, maxWidth: 'none' });
  // The page's own elements answer to the scene on show.
  for (const element of model.querySelectorAll('[linked-to]')) element.removeAttribute('linked-to');
  return backstage(preview, model, async (scene, { errors }) => {
    const picture = await (onHurry && scene.shadows !== 'none' ? drawInTime(scene, onHurry) : scene.toBlob());
    if (errors.length) throw new Error('Some of the scene cannot be drawn, so nothing was saved. See the errors.');
    if (await isBlank(picture)) throw new Error('The scene shows nothing, so nothing was saved.');
    return picture;
  });
}
