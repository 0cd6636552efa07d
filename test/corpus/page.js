// Draws each model both ways, and keeps the pictures on the page as the contact sheet.
import '/dist/effect-scene.js';
import { ENVIRONMENT, FOV, loadReference, SIDE } from './reference.js';
import { score } from './score.js';

const create = (tag, attributes = {}) => {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
};

function copy(image) {
  const canvas = create('canvas', { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d');
  if (image) context.drawImage(image, 0, 0);
  return { canvas, pixels: context.getImageData(0, 0, SIDE, SIDE).data };
}

async function drawOurs(url, { position, target }, attributes, time = 0) {
  const camera = position && { 'camera-position': position.join(' '), 'camera-target': target.join(' ') };
  const light = ENVIRONMENT ? { environment: ENVIRONMENT, shadows: 'none' } : { shading: 'unlit' };
  const scene = create('effect-scene', { ...light, fov: FOV, time, ...camera });
  scene.append(create('effect-mesh', { src: url, ...attributes }));
  let error;
  scene.addEventListener('effect-error', (event) => (error = event.message));
  document.body.append(scene);
  const picture = await createImageBitmap(await scene.toBlob());
  scene.remove();
  return { ...copy(picture), error };
}

/** At rest, then part-way through the first clip and the last. An unnamed clip can be played only if it is the first. */
function listPoses(clips, names) {
  const indices = new Set(
    clips.length ? [0, names.at(-1) && names.indexOf(names.at(-1)) > 0 ? clips.length - 1 : 0] : [],
  );
  const poses = [...indices].map((index) => ({
    clip: clips[index],
    name: index ? names[index] : '',
    time: clips[index].duration * 0.43,
  }));
  return [{}, ...poses];
}

const figures = [];

// It holds the environment, so that no other scene has to work it out again.
if (ENVIRONMENT)
  document.body.append(create('effect-scene', { environment: ENVIRONMENT, loading: 'eager', hidden: '' }));

window.compare = async (path) => {
  const url = new URL(`/models/${path.split('/').map(encodeURIComponent).join('/')}`, location.href).href;
  const reference = await loadReference(url).catch((error) => ({
    clips: [],
    notes: [`three.js cannot load it: ${error.message}`],
  }));
  const names = reference.clips.map(({ name }) => (/^animation_\d+$/.test(name) ? '' : name));
  const results = [];
  const variants = (reference.variants ?? []).map((variant) => ({ variant }));
  for (const { clip, name, time, variant } of [...listPoses(reference.clips, names), ...variants]) {
    if (variant) await reference.wear(variant);
    const view = reference.draw?.(clip, time) ?? {};
    const theirs = copy(view.canvas);
    const ours = await drawOurs(url, view, clip ? { animation: name } : variant && { variant }, time);
    const figure = create('figure');
    figure.append(ours.canvas, theirs.canvas, create('figcaption'));
    results.push({
      figure: figures.push(figure) - 1,
      pose: clip ? `${name || 'first clip'} at ${time.toFixed(2)} s` : (variant ?? 'at rest'),
      error: ours.error,
      isBlank: !ours.pixels.some((value) => value > 0),
      notes: reference.notes,
      ...(view.canvas && score(ours.pixels, theirs.pixels, SIDE, reference.isThin ? 3 : 0)),
    });
  }
  reference.dispose?.();
  return results;
};

window.caption = (index, text, verdict) => {
  figures[index].lastChild.textContent = text;
  figures[index].className = verdict;
  document.querySelector('main').append(figures[index]);
};
