import { contextListeners, currentGpu } from '../gl/context.ts';
import { currentHolder, present, type Presentable, reclaimCanvas, releaseCanvas } from './compositor.ts';
import type { Gpu } from '../gl/gpu.ts';
import type { Driver } from './driver.ts';

// One animation frame callback for the whole page, requested only while some scene has something to show.

/** What the loop needs of a scene. */
export interface Scheduled extends Presentable {
  readonly driver: unknown;
  frameRequested: boolean;
  readonly isAwaited: boolean;
  readonly isBlank: boolean;
  readonly visible: boolean;
  readonly isLoading: boolean;
  prepare(deadline: number): boolean;
  finishFrame(): void;
  rest(): void;
  releaseGpu(): void;
  forgetGpu(): void;
}

/** The milliseconds of one task after which no further upload starts. */
const UPLOAD_TIME = 20;
/** Among other visible scenes, one gets the GL canvas after this many frames alone. Handing it over takes a slow resize. */
const FRAMES_ALONE = 30;
/** A page that runs out of frames twice within this many milliseconds is being changed step by step, as by a slider. */
const BUSY_TIME = 500;

const scenes = new Set<Scheduled>();
export const pageScenes: ReadonlySet<Scheduled> = scenes;
/** Those that have asked for the next frame, and those of the frame that is being drawn. */
let waiting = new Set<Scheduled>();
let working = new Set<Scheduled>();
const drawn: Scheduled[] = [];
/** Those whose frame is deferred. It still counts as requested. */
const deferred = new Set<Scheduled>();
let requested = false;
let timer = 0;
let deadline = 0;
/** The time of the frame that is being drawn, in milliseconds. All its scenes get the same. */
let frameTime: number | undefined;
/** The only scene that the last frames drew, and how many frames that has lasted. */
let soloist: Scheduled | undefined;
let soloFrames = 0;
/** When the page last ran out of frames. */
let idleAt = -Infinity;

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

const update = (scene: Scheduled) => scene.update(deadline) && !scene.isBlank && drawn.push(scene);

const isLoading = (scene: Scheduled) => scene.isLoading;
/** Such a scene may change at any moment. On a touch screen `:hover` only marks the last tap. */
const isUnderMouse = ({ host }: Scheduled) => host.element.matches(':hover') && matchMedia('(hover)').matches;

function finish(scene: Scheduled): void {
  if (scene.driver !== pageDriver) return;
  if (!scene.isDeferred) return scene.finishFrame();
  scene.frameRequested = true;
  deferred.add(scene);
  timer ||= window.setTimeout(poll);
}

/** A timer gets the GPU to work sooner than the next animation frame would. */
function poll(): void {
  const { size } = deferred;
  deadline = performance.now() + UPLOAD_TIME;
  for (const scene of deferred) {
    // A scene that throws is tried once more, in a frame.
    let isReady = true;
    guarded(() => (isReady = scene.prepare(deadline)), scene);
    if (isReady && deferred.delete(scene)) waiting.add(scene);
  }
  timer = deferred.size && window.setTimeout(poll);
  if (deferred.size < size) drawFrame();
}

/** Whether this frame's scene should show the GL canvas itself, which spares a copy in each frame. */
function isAlone(): boolean {
  const [scene, other] = drawn;
  soloFrames = scene === soloist ? soloFrames + 1 : 0;
  soloist = other ? undefined : scene;
  if (other || scene.host.element.ownerDocument !== document) return false;
  return soloFrames > FRAMES_ALONE || ![...scenes].some((each) => each.visible && each !== scene);
}

/** After the page's last frame, frees what only drawing needs. No timer is used, since an idle page must do nothing. */
function rest(gpu: Gpu): void {
  const before = idleAt;
  idleAt = performance.now();
  if (idleAt - before < BUSY_TIME || drawn.some(isUnderMouse)) return;
  for (const scene of scenes) scene.rest();
  releaseCanvas(gpu);
}

/** Draws every scene that has asked for a frame. */
export function drawFrame(milliseconds = performance.now()): void {
  [working, waiting] = [waiting, working];
  frameTime = milliseconds;
  deadline = performance.now() + UPLOAD_TIME;
  let keepsLooping = false;
  for (const scene of working) {
    deferred.delete(scene);
    if (scene.driver !== pageDriver) continue;
    if (!scenes.has(scene)) {
      scene.frameRequested = false;
      continue;
    }
    keepsLooping ||= !scene.isAwaited;
    guarded(update, scene);
  }
  const gpu = drawn.length ? currentGpu() : undefined;
  if (gpu) present(gpu, drawn, isAlone());
  for (const scene of working) guarded(finish, scene);
  if (gpu && !waiting.size && !deferred.size && !drawn.some(isLoading)) rest(gpu);
  // A page that changes us from its own frame callback would otherwise be drawn only every other frame.
  if (gpu && keepsLooping) schedule();
  working.clear();
  drawn.length = 0;
  frameTime = undefined;
}

/** Drives every scene that nothing else has taken over. */
export const pageDriver: Driver<Scheduled> = {
  now: () => (frameTime ?? performance.now()) / 1000,
  requestFrame(scene) {
    waiting.add(scene);
    schedule();
  },
  flush: () => drawFrame(),
};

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
  soloist = undefined;
  scene.releaseGpu();
  if (currentHolder() === scene) reclaimCanvas();
  if (gpu && !scenes.size) releaseCanvas(gpu);
}
