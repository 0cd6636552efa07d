import type { Gpu } from '../gl/gpu.ts';
import { Output } from '../gl/interface.ts';
import type { LiveScene } from './live-scene.ts';
import { clearTarget, replay } from '../render/replay.ts';

// Gets pictures from the one GL canvas to their scenes. Scenes are drawn side by side and then copied out, since
// alternating between drawing and copying costs far more. A scene that is alone on its page shows the canvas itself.

/** The side that the atlas grows to before scenes are drawn in several rounds. */
const ATLAS_SIDE = 4096;
/** An atlas this many times larger than needed shrinks, after that has lasted this many frames. */
const WASTE = 2;
const PATIENCE = 30;

let holder: LiveScene | undefined;
let wastefulFrames = 0;

export const currentHolder = (): LiveScene | undefined => holder;

function resize(canvas: HTMLCanvasElement | OffscreenCanvas, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

function draw(scene: LiveScene): void {
  replay(scene, scene.viewport, Output.color, scene.camera.viewProjection);
}

function begin(gpu: Gpu): void {
  gpu.gl.bindFramebuffer(gpu.gl.FRAMEBUFFER, null);
  clearTarget(gpu);
}

function copyOut({ gl }: Gpu, { viewport }: LiveScene, canvas: HTMLCanvasElement): void {
  const { x, y, width, height } = viewport;
  resize(canvas, width, height);
  const context = canvas.getContext('2d')!;
  context.globalCompositeOperation = 'copy';
  context.drawImage(gl.canvas, x, gl.canvas.height - y - height, width, height, 0, 0, width, height);
}

/** Puts scenes on shelves from `start` on, as many as fit, draws them and copies them out. Returns the next one. */
function drawRound(gpu: Gpu, scenes: LiveScene[], start: number): number {
  const { canvas } = gpu.gl;
  const limit = Math.min(ATLAS_SIDE, gpu.maxSize);
  let area = 0;
  for (let at = start; at < scenes.length; at++) area += scenes[at].width * scenes[at].height;
  const shelfWidth = Math.min(Math.max(canvas.width, Math.sqrt(area) * 1.5), limit);

  let [x, y, width, height, end] = [0, 0, 0, 0, start];
  for (; end < scenes.length; end++) {
    const { viewport } = scenes[end];
    if (x && x + viewport.width > shelfWidth) [x, y] = [0, height];
    if (end > start && y + viewport.height > limit) break;
    viewport.x = x;
    viewport.y = y;
    x += viewport.width;
    width = Math.max(width, x);
    height = Math.max(height, y + viewport.height);
  }

  wastefulFrames = canvas.width * canvas.height > width * height * WASTE && !start ? wastefulFrames + 1 : 0;
  if (wastefulFrames > PATIENCE) resize(canvas, width, height);
  else resize(canvas, Math.max(width, canvas.width), Math.max(height, canvas.height));

  begin(gpu);
  for (let at = start; at < end; at++) draw(scenes[at]);
  for (let at = start; at < end; at++) copyOut(gpu, scenes[at], scenes[at].host.canvas);
  return end;
}

function drawAlone(gpu: Gpu, scene: LiveScene): void {
  resize(gpu.gl.canvas, scene.width, scene.height);
  begin(gpu);
  scene.viewport.x = scene.viewport.y = 0;
  draw(scene);
}

/** Takes the GL canvas back from the scene that shows it, which keeps a copy of its picture if it still has one. */
export function reclaimCanvas(): void {
  const scene = holder;
  holder = undefined;
  if (scene?.isDrawable) {
    drawAlone(scene.list!.gpu, scene);
    copyOut(scene.list!.gpu, scene, scene.host.canvas);
  }
  scene?.host.show(scene.host.canvas);
}

export function present(gpu: Gpu, scenes: LiveScene[], alone: boolean): void {
  if (holder && !(alone && holder === scenes[0])) reclaimCanvas();
  if (alone) {
    if (!holder) {
      holder = scenes[0];
      holder.host.show(gpu.gl.canvas as HTMLCanvasElement);
      resize(holder.host.canvas, 1, 1);
    }
    drawAlone(gpu, holder);
  } else {
    for (let start = 0; start < scenes.length;) start = drawRound(gpu, scenes, start);
  }
}

/** A new canvas with the scene's picture. The scene that shows the GL canvas, if any, keeps its own. */
export function capture(scene: LiveScene): HTMLCanvasElement {
  const { gpu } = scene.list!;
  const canvas = document.createElement('canvas');
  if (holder !== scene) reclaimCanvas();
  drawAlone(gpu, scene);
  copyOut(gpu, scene, canvas);
  return canvas;
}

/** With no scene left, the canvas gives its memory back. */
export const shrinkCanvas = ({ gl }: Gpu): void => resize(gl.canvas, 1, 1);
