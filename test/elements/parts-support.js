// What the tests of parts, labels and steps share.
import { dataUrl, glb } from '../load/files.js';

/** A model of squares in the plane z = 0. Each row is a name, x, y and half the side. */
export const squares = (...rows) =>
  dataUrl(
    glb((file) => {
      for (const [name, x, y, half = 0.1] of rows) {
        file.square({ node: { name, translation: [x, y, 0], scale: [half, half, half] } });
      }
    }),
  );

/** An element's box in a scene's CSS pixels. */
export function boxIn(scene, element) {
  const [outer, inner] = [scene, element].map((each) => each.getBoundingClientRect());
  return new DOMRect(inner.x - outer.x, inner.y - outer.y, inner.width, inner.height);
}

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

export const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;

export const isShown = (element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === 'visible';

export const partOf = (element, name) => element.shadowRoot.querySelector(`[part~="${name}"]`);

/** Where a label's dot or arrowheads are, without their stroke. */
export function tipsIn(scene, label) {
  const { x, y, width, height } = partOf(label, 'tip').getBBox();
  const origin = boxIn(scene, label.shadowRoot.querySelector('svg'));
  return new DOMRect(origin.x + x, origin.y + y, width, height);
}
