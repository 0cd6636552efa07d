// What most browser tests need: a scene on the page, and its pixels.
import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import '../elements/index.ts';

/** The view of the worked values: 200 × 200, from 5 units up the z axis. */
export const FRONT = 'shading="unlit" shadows="none" camera-position="0 0 5" camera-target="0 0 0" fov="30"';
/** Pixels to a unit at z = 0 in that view. */
export const UNIT = 100 / (5 * Math.tan(Math.PI / 12));

/** Console warnings and errors since the test began. */
export const messages = [];
const containers = [];
const { warn, error } = console;

beforeEach(() => {
  messages.length = 0;
  console.warn = console.error = (message) => messages.push(String(message));
  document.body.style.cssText = 'margin: 0; background: white';
});

afterEach(() => {
  Object.assign(console, { warn, error });
  for (const container of containers.splice(0)) container.remove();
});

/** Puts markup on the page until the test ends, and returns its container. */
export function addMarkup(markup) {
  const container = document.createElement('div');
  container.innerHTML = markup;
  containers.push(document.body.appendChild(container));
  return container;
}

/** A settled 200 × 200 scene. Of two attributes with one name the first wins, so `attributes` override `base`. */
export async function mount(content, attributes = '', base = FRONT) {
  const style = 'style="width: 200px; height: 200px"';
  const scene = addMarkup(`<effect-scene ${attributes} ${base} ${style}>${content}</effect-scene>`).firstChild;
  await scene.settled();
  return scene;
}

/** An image's pixels, over `background`. */
export async function readPicture(blob, background = 'white') {
  const bitmap = await createImageBitmap(blob);
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const pixel = (x, y) => Array.from(data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3));
  /** The mean of the four pixels around a corner. */
  const around = (x, y) => {
    const four = [pixel(x - 1, y - 1), pixel(x, y - 1), pixel(x - 1, y), pixel(x, y)];
    return [0, 1, 2].map((channel) => four.reduce((sum, color) => sum + color[channel], 0) / 4);
  };
  /** The pixels that pass `test`: how many, and their box. */
  const find = (test = (r, g, b) => r < 250 || g < 250 || b < 250) => {
    const found = { count: 0, left: width, right: -1, top: height, bottom: -1 };
    for (let at = 0; at < width * height; at++) {
      if (!test(data[at * 4], data[at * 4 + 1], data[at * 4 + 2])) continue;
      const [x, y] = [at % width, Math.floor(at / width)];
      found.count++;
      found.left = Math.min(found.left, x);
      found.right = Math.max(found.right, x + 1);
      found.top = Math.min(found.top, y);
      found.bottom = Math.max(found.bottom, y + 1);
    }
    return found;
  };
  return {
    width,
    height,
    data,
    pixel,
    around,
    find,
    center: around(width >> 1, height >> 1),
    /** The colour at a point of the plane z = 0, in the `FRONT` view. */
    at: (x, y) => around(Math.round(width / 2 + x * UNIT), Math.round(height / 2 - y * UNIT)),
  };
}

export const pictureOf = async (scene, background) => readPicture(await scene.toBlob(), background);

/** The picture of a scene that is on the page only for this. */
export async function draw(content, attributes, base) {
  const scene = await mount(content, attributes, base);
  const picture = await pictureOf(scene);
  scene.parentNode.remove();
  return picture;
}

export function expectColor(actual, expected, tolerance = 2) {
  const isClose = expected.every((value, channel) => Math.abs(actual[channel] - value) <= tolerance);
  expect(isClose, `got ${actual.join(' ')}, expected ${expected.map(Math.round).join(' ')}`).to.equal(true);
}

/** How many pixels of two pictures differ by more than `tolerance`. */
export function difference(a, b, tolerance = 2) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance);
  }
  return count;
}

/** A PNG as a data URL, painted by `paint(context)`. */
export function paintedUrl(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d'));
  return canvas.toDataURL();
}

/** Red and lime over blue and yellow. */
export const quadrants = (side = 64) =>
  paintedUrl(side, side, (context) =>
    ['red', 'lime', 'blue', 'yellow'].forEach((color, at) => {
      context.fillStyle = color;
      context.fillRect(((at % 2) * side) / 2, ((at >> 1) * side) / 2, side / 2, side / 2);
    }),
  );

export async function frames(count = 1) {
  while (count--) await new Promise(requestAnimationFrame);
}

/** Moves the real mouse to a point of the scene, in CSS pixels, and waits for the outcome. */
export async function hoverAt(scene, x, y) {
  const { left, top } = scene.getBoundingClientRect();
  await sendMouse({ type: 'move', position: [Math.round(left + x), Math.round(top + y)] });
  await frames();
  await scene.settled();
}

/** Counts the calls of these WebGL methods while `action` runs. */
export async function countCalls(names, action) {
  const before = names.reduce((sum, name) => sum + (glCalls[name] ?? 0), 0);
  await action();
  return names.reduce((sum, name) => sum + (glCalls[name] ?? 0), 0) - before;
}

/** How often each watched WebGL method has been called. They are wrapped before the context exists. */
export const glCalls = {};
for (const name of Object.getOwnPropertyNames(WebGL2RenderingContext.prototype)) {
  if (
    !/^(draw(Arrays|Elements)|create|delete|compileShader|bufferData|texImage2D|texStorage2D|readPixels|clear$)/.test(
      name,
    )
  )
    continue;
  const original = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...args) {
    glCalls[name] = (glCalls[name] ?? 0) + 1;
    return original.apply(this, args);
  };
}

export const DRAW_CALLS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
