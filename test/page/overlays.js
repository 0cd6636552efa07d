// Things that lie over a scene's picture.
import { shownPart } from './support.js';

export const LABELLED = `<effect-mesh shape="box"><section-cut parts="*" normal="x" handle></section-cut>
  <effect-hotspot leader>Lid</effect-hotspot></effect-mesh>`;

/** Whether the pointer can reach the label, and the grip, of `LABELLED`. */
export const overlaysOf = (scene) =>
  [scene.querySelector('effect-hotspot'), shownPart(scene, 'handle')].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === element;
  });
