import type { Gpu } from '../gl/gpu.ts';
import type { DrawList } from '../render/draw-list.ts';
import { clearAll } from '../render/pass-runner.ts';
import type { Viewport } from '../render/render-pass.ts';
import type { SceneHost } from './host.ts';

// Gets pictures from the one GL canvas to their scenes. Scenes are drawn side by side and then copied out, since
// alternating between drawing and copying costs far more. A scene that is the only one to move shows the canvas itself.

/** What it takes to put a scene on screen. */
export interface Presentable {
  readonly host: SceneHost;
  readonly viewport: Viewport;
  readonly list?: DrawList;
  readonly isDrawable: boolean;
  readonly isDeferred: boolean;
  update(deadline?: number): boolean;
  draw(): void;
}

/** The side that the atlas grows to before scenes are drawn in several rounds. */
const ATLAS_SIDE = 4096;
/** Shelves are this much wider than a square of the same area, since they never fill exactly. */
const SHELF_SLACK = 1.5;
/** An atlas this many times larger than needed shrinks, but not at once, since a resize is slow. */
const WASTE = 2;
const FRAMES_BEFORE_SHRINK = 30;

/** The scene that shows the GL canvas itself. */
let holder: Presentable | undefined;
let wastefulFrames = 0;

export const currentHolder = (): Presentable | undefined => holder;

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

function draw(scene: Presentable): void {
  try {
    scene.draw();
  } catch (error) {
    // One scene's trouble must not stop the others.
    reportError(error);
  }
}

function begin(gpu: Gpu, { viewport }: Presentable): void {
  gpu.bind(undefined, viewport);
  clearAll(gpu);
}

function copyOut(gpu: Gpu, { viewport }: Presentable, canvas: HTMLCanvasElement): void {
  const { x, y, width, height } = viewport;
  resize(canvas, width, height);
  const context = canvas.getContext('2d')!;
  context.globalCompositeOperation = 'copy';
  context.drawImage(gpu.canvas, x, gpu.canvas.height - y - height, width, height, 0, 0, width, height);
}

/** Puts scenes on shelves from `start` on, as many as fit, draws them and copies them out. Returns the next one. */
function drawRound(gpu: Gpu, scenes: Presentable[], start: number): number {
  const { canvas } = gpu;
  const limit = Math.min(ATLAS_SIDE, gpu.maxSize);
  let area = 0;
  for (let at = start; at < scenes.length; at++) area += scenes[at].viewport.width * scenes[at].viewport.height;
  const shelfWidth = Math.min(Math.max(canvas.width, Math.sqrt(area) * SHELF_SLACK), limit);

  let [x, y, width, height, end] = [0, 0, 0, 0, start];
  for (; end < scenes.length; end++) {
    const { viewport } = scenes[end];
    if (x && x + viewport.width > shelfWidth) [x, y] = [0, height];
    const staysApart = scenes[start].list!.needsWholeCanvas || scenes[end].list!.needsWholeCanvas;
    if (end > start && (staysApart || y + viewport.height > limit)) break;
    viewport.x = x;
    viewport.y = y;
    x += viewport.width;
    width = Math.max(width, x);
    height = Math.max(height, y + viewport.height);
  }

  wastefulFrames = canvas.width * canvas.height > width * height * WASTE && !start ? wastefulFrames + 1 : 0;
  if (wastefulFrames > FRAMES_BEFORE_SHRINK) resize(canvas, width, height);
  else resize(canvas, Math.max(width, canvas.width), Math.max(height, canvas.height));

  begin(gpu, scenes[start]);
  for (let at = start; at < end; at++) draw(scenes[at]);
  for (let at = start; at < end; at++) copyOut(gpu, scenes[at], scenes[at].host.canvas);
  return end;
}

function drawAlone(gpu: Gpu, scene: Presentable): void {
  resize(gpu.canvas, scene.viewport.width, scene.viewport.height);
  scene.viewport.x = scene.viewport.y = 0;
  begin(gpu, scene);
  draw(scene);
}

/** Takes the GL canvas back from the scene that shows it, which keeps a copy of its picture if it still has one. */
export function reclaimCanvas(): void {
  const scene = holder;
  holder = undefined;
  // Its last picture goes with the canvas, so the next cannot wait.
  if (scene?.isDeferred) scene.update();
  if (scene?.isDrawable) {
    drawAlone(scene.list!.gpu, scene);
    copyOut(scene.list!.gpu, scene, scene.host.canvas);
  }
  scene?.host.show(scene.host.canvas);
}

export function present(gpu: Gpu, scenes: Presentable[], alone: boolean): void {
  if (holder && !(alone && holder === scenes[0])) reclaimCanvas();
  if (alone) {
    if (!holder) {
      holder = scenes[0];
      holder.host.show(gpu.canvas);
      resize(holder.host.canvas, 1, 1);
    }
    drawAlone(gpu, holder);
  } else {
    for (let start = 0; start < scenes.length;) start = drawRound(gpu, scenes, start);
  }
}

/** Draws a scene until its picture is at full quality. The scene that shows the GL canvas, if any, keeps its own. */
export function drawStill(scene: Presentable): void {
  const list = scene.list!;
  if (holder !== scene) reclaimCanvas();
  list.refine();
  do drawAlone(list.gpu, scene);
  while (list.refine());
}

/** A new canvas with that picture. */
export function capture(scene: Presentable): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  drawStill(scene);
  copyOut(scene.list!.gpu, scene, canvas);
  return canvas;
}

/**
 * Frees the GL canvas, whose samples take ten times the memory of a copy. A scene that shows it keeps such a copy, so it
 * must have been drawn in this task.
 */
export function releaseCanvas(gpu: Gpu): void {
  if (holder) copyOut(gpu, holder, holder.host.canvas);
  holder?.host.show(holder.host.canvas);
  holder = undefined;
  resize(gpu.canvas, 1, 1);
  // Drivers free memory only once the commands that came before have been sent.
  gpu.flush();
}
