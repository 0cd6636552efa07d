// What the tests of the on-demand elements share.
import { expect } from '@open-wc/testing';
import { countCalls, DRAW_CALLS, frames } from '../helpers.js';

export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const LIME = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const ROBOT = 'src="/docs/public/models/robot.glb" size="2"';

/** A test for `picture.find` that passes pixels of this colour. */
export const is =
  (color) =>
  (...pixel) =>
    color.every((value, channel) => Math.abs(pixel[channel] - value) < 8);

/** Hides the left half of the `FRONT` view from z = 1.5. */
export const LEFT_WALL = '<effect-mesh shape="plane" color="blue" scale="2" position="-1 0 1.5"></effect-mesh>';

export const shader = (glsl, attributes = 'shape="plane"', content = '') =>
  `<shader-effect ${attributes}><script type="x-shader">${glsl}</script>${content}</shader-effect>`;

/** What is under a point of the scene, given in its CSS pixels. */
export function pickAt(scene, x, y) {
  const { left, top } = scene.getBoundingClientRect();
  return scene.pick(left + x, top + y);
}

export async function expectIdle(scene) {
  await scene.settled();
  await frames(3);
  expect(await countCalls(DRAW_CALLS, () => frames(5)), 'draws while idle').to.equal(0);
}

/** The messages of the `effect-error` events that reach the page while `action` runs. */
export async function errorsDuring(action) {
  const errors = [];
  const note = ({ message }) => errors.push(message);
  document.addEventListener('effect-error', note);
  await action();
  await frames();
  document.removeEventListener('effect-error', note);
  return errors;
}
