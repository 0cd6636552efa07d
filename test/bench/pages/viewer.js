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

export async function rest({ model, moving }) {
  await show(model, `class="full" camera-controls interaction-prompt="none" ${moving ? `autoplay ${TURNING}` : ''}`);
  if (moving) scrollAway();
}
