import { contextListeners, currentGpu } from '../gl/context.ts';
import { currentHolder, present, type Presentable, reclaimCanvas, shrinkCanvas } from './compositor.ts';

// One animation frame callback for the whole page, requested only while some scene has something to show.

/** What the loop needs of a scene. */
export interface Scheduled extends Presentable {
  frameRequested: boolean;
  readonly isAwaited: boolean;
  readonly isBlank: boolean;
  prepare(deadline: number): boolean;
  finishFrame(): void;
  releaseGpu(): void;
  forgetGpu(): void;
}

/** The milliseconds of one task after which no further upload starts. */
const UPLOAD_TIME = 20;

const scenes = new Set<Scheduled>();
let waiting: Scheduled[] = [];
let working: Scheduled[] = [];
const drawn: Scheduled[] = [];
/** Those whose frame is put off. It still counts as requested. */
const putOff = new Set<Scheduled>();
let requested = false;
let timer = 0;
let deadline = 0;
/** The frame's time, in seconds. */
let now = 0;

function schedule(): void {
  if (!requested) requestAnimationFrame(tick);
  requested = true;
}

function tick(milliseconds: number): void {
  requested = false;
  drawFrame(milliseconds);
}

/** One scene's trouble must not stop the others. */
function guarded(work: (scene: Scheduled) => void, scene: Scheduled): void {
  try {
    work(scene);
  } catch (error) {
    reportError(error);
  }
}

const update = (scene: Scheduled) => scene.update(now, deadline) && !scene.isBlank && drawn.push(scene);

function finish(scene: Scheduled): void {
  if (!scene.isPutOff) return scene.finishFrame();
  scene.frameRequested = true;
  putOff.add(scene);
  timer ||= window.setTimeout(poll);
}

/** A timer gets the GPU to work sooner than the next animation frame would. */
function poll(): void {
  const { size } = putOff;
  deadline = performance.now() + UPLOAD_TIME;
  for (const scene of putOff) {
    // A scene that throws is tried once more, in a frame.
    let isReady = true;
    guarded(() => (isReady = scene.prepare(deadline)), scene);
    if (isReady && putOff.delete(scene) && !waiting.includes(scene)) waiting.push(scene);
  }
  timer = putOff.size && window.setTimeout(poll);
  if (putOff.size < size) drawFrame(performance.now());
}

/** Draws every scene that has asked for a frame. */
export function drawFrame(milliseconds: number): void {
  [working, waiting] = [waiting, working];
  now = milliseconds / 1000;
  deadline = performance.now() + UPLOAD_TIME;
  let lingers = false;
  for (const scene of working) {
    scene.frameRequested = false;
    putOff.delete(scene);
    if (!scenes.has(scene)) continue;
    lingers ||= !scene.isAwaited;
    guarded(update, scene);
  }
  const gpu = drawn.length ? currentGpu() : undefined;
  if (gpu) present(gpu, drawn, scenes.size === 1 && drawn[0].host.element.ownerDocument === document);
  for (const scene of working) guarded(finish, scene);
  // A page that changes us from its own frame callback would otherwise be drawn only every other frame.
  if (gpu && lingers) schedule();
  working.length = drawn.length = 0;
}

export function requestFrame(scene: Scheduled): void {
  if (scene.frameRequested) return;
  scene.frameRequested = true;
  waiting.push(scene);
  schedule();
}

function restartAll(): void {
  for (const scene of scenes) scene.forgetGpu();
}

export function addScene(scene: Scheduled): void {
  contextListeners.add(restartAll);
  scenes.add(scene);
}

export function removeScene(scene: Scheduled): void {
  const gpu = scene.list?.gpu;
  scenes.delete(scene);
  scene.releaseGpu();
  if (currentHolder() === scene) reclaimCanvas();
  if (gpu && !scenes.size) shrinkCanvas(gpu);
}
