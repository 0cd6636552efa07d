import { watchTextures } from './texture-memory.js';
import { nextFrame, scrollAway } from './work.js';

async function show(model, attributes, count = 1) {
  (await customElements.whenDefined('model-viewer')).minimumRenderScale = 1;
  document.body.innerHTML = `<model-viewer src="${model}" ${attributes}></model-viewer>`.repeat(count);
  const inView = [...document.body.children].filter((viewer) => viewer.getBoundingClientRect().top < innerHeight);
  const loaded = (viewer) =>
    new Promise((resolve, reject) => {
      viewer.addEventListener('load', resolve);
      viewer.addEventListener('error', () => reject(new Error('It cannot load this model.')));
    });
  await Promise.all(inView.map(loaded));
  await nextFrame();
}

const TURNING = 'auto-rotate auto-rotate-delay="0"';

export const scenes = ({ model, count }) => show(model, `class="tile" ${TURNING}`, count);

/** A turning model, with or without a shadow. */
export async function staged({ model, animated }) {
  await show(model, `class="full" ${TURNING} ${animated ? 'autoplay' : ''}`);
  const viewer = document.querySelector('model-viewer');
  return {
    enter({ shadow = 0 }) {
      viewer.shadowIntensity = shadow;
      return viewer.updateComplete;
    },
    leave() {},
  };
}

export async function textures({ model, side }) {
  const megabytes = watchTextures(side);
  await staged({ model });
  await nextFrame();
  return { megabytes };
}

export async function requests({ model }) {
  await show(model, 'class="full"');
  return { quickLook: () => document.querySelector('model-viewer').prepareUSDZ(), settle() {} };
}

export async function rest({ model, moving }) {
  await show(model, `class="full" camera-controls interaction-prompt="none" ${moving ? `autoplay ${TURNING}` : ''}`);
  if (moving) scrollAway();
}
