import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { countCalls, DRAW_CALLS, frames, readPicture } from '../helpers.js';
import { glb } from '../load/files.js';
import { serveFiles } from '../load/support.js';
import { cdp, screenshot } from '../tools/client.js';
import { sleep, until } from '../tools/until.js';

export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];
export const WHITE = [255, 255, 255];
export const SIZED = 'style="width: 200px; height: 200px"';
export const BOX = '<effect-mesh shape="box" color="red"></effect-mesh>';
export const LAVA = '<lava-scroll shape="plane"></lava-scroll>';
export const SPACER = '<div style="height: 3000px"></div>';

afterEach(async () => {
  await resetMouse();
  scrollTo(0, 0);
});

export { sleep, until };

/** Serves a model of one square of side 2. */
export const squareUrl = (options) => serveFiles({ 'square.glb': glb() }, options);

/** Serves a model with a square of side 0.6 for each name, 0.8 apart along x. */
export const rowUrl = (...names) =>
  serveFiles({
    'row.glb': glb((file) =>
      names.forEach((name, at) =>
        file.square({
          node: { name, scale: [0.3, 0.3, 0.3], translation: [(at - (names.length - 1) / 2) * 0.8, 0, 0] },
        }),
      ),
    ),
  });

/** What the screen really shows over an element. */
export async function screenOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const png = await screenshot({ x: x + scrollX, y: y + scrollY, width, height });
  return readPicture(await (await fetch(png)).blob());
}

export const canvasOf = (scene) => scene.shadowRoot.querySelector('canvas');
export const sizeOf = (scene) => [canvasOf(scene).width, canvasOf(scene).height];

/** The CSS part of this name, if it is displayed. */
export const shownPart = (scene, name) =>
  [...scene.shadowRoot.querySelectorAll(`[part~=${name}]`)].find((part) => part.checkVisibility());

/** The events of these types that reach `target` from now on. */
export function record(target, ...types) {
  const events = [];
  for (const type of types) target.addEventListener(type, (event) => events.push(event));
  return events;
}

export const drawsIn = (count) => countCalls(DRAW_CALLS, () => frames(count));

export async function press(...keys) {
  for (const key of keys) await sendKeys({ press: key });
}

export async function click(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}

export async function drag([x, y], [toX, toY], button = 'left') {
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down', button });
  for (const share of [0.5, 1])
    await sendMouse({ type: 'move', position: [x + (toX - x) * share, y + (toY - y) * share] });
  await sendMouse({ type: 'up', button });
}

export async function wheel(deltaY, { ctrl } = {}) {
  await cdp('Input.dispatchMouseEvent', {
    type: 'mouseWheel',
    x: 100,
    y: 100,
    deltaX: 0,
    deltaY,
    modifiers: ctrl ? 2 : 0,
  });
  await frames(2);
}

/** Moves fingers, each given as `[x, y, toX, toY]`. */
export async function touch(...fingers) {
  const at = (share) =>
    fingers.map(([x, y, toX, toY], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share }));
  await cdp('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (let step = 1; step <= 4; step++) {
    await cdp('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(step / 4) });
    await frames();
  }
  // A finger that has come to rest does not fling the page.
  await sleep(150);
  await cdp('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** Runs `action` as in a background tab, which the test runner cannot have: it is hidden, and gets no frames. */
export async function inBackground(action) {
  await frames(3);
  const { requestAnimationFrame } = window;
  const held = [];
  window.requestAnimationFrame = (callback) => held.push(callback);
  Object.defineProperty(document, 'hidden', { value: true, configurable: true });
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  try {
    return await action();
  } finally {
    delete document.hidden;
    window.requestAnimationFrame = requestAnimationFrame;
    for (const callback of held) requestAnimationFrame(callback);
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }
}
