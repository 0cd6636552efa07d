// What a reader or a script asks of a scene at rest. Each action resolves when its result is there.
import { nextFrame } from './work.js';

const PAGE = (model) => `<input type="checkbox" id="gold" hidden>
  <effect-scene class="full" buttons="ar" min-render-scale="1"><effect-mesh src="${model}" size="1">
    <effect-when checked="gold"><part-style parts="*" color="gold" metalness="1"></part-style></effect-when>
    <effect-step>Whole</effect-step>
    <effect-step camera-orbit="60 20">Apart<part-style parts="#1" move="0 0.3 0" trail></part-style>
      <effect-hotspot anchor="#1" leader>First</effect-hotspot></effect-step>
  </effect-mesh></effect-scene>`;

export async function requests({ model }) {
  // As Safari on an iPhone answers.
  DOMTokenList.prototype.supports = (token) => token === 'ar';
  await customElements.whenDefined('effect-scene');
  document.body.innerHTML = PAGE(model);
  const scene = document.querySelector('effect-scene');
  await scene.settled();
  return {
    choose() {
      document.getElementById('gold').click();
      return nextFrame();
    },
    picture: () => scene.toBlob({ step: 2, labels: true, width: 1600, height: 1200 }),
    video: () => scene.toVideo({ seconds: 2, width: 640, height: 360 }),
    quickLook: () =>
      new Promise((opened) => {
        HTMLAnchorElement.prototype.click = opened;
        scene.shadowRoot.querySelector('[part~=ar]').click();
      }),
    settle: () => scene.settled(),
  };
}
