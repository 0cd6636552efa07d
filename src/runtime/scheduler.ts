import { contextListeners, currentGpu } from '../gl/context.ts';
import type { LiveScene } from './live-scene.ts';
import { currentHolder, present, reclaimCanvas, shrinkCanvas } from './compositor.ts';

// One animation frame callback for the whole page, requested only while some scene has something to show.

const scenes = new Set<LiveScene>();
let waiting: LiveScene[] = [];
let working: LiveScene[] = [];
const drawn: LiveScene[] = [];
let requested = false;

function schedule(): void {
  if (!requested) requestAnimationFrame(tick);
  requested = true;
}

function tick(milliseconds: number): void {
  requested = false;
  drawFrame(milliseconds);
}

/** Draws every scene that has asked for a frame. */
export function drawFrame(milliseconds: number): void {
  [working, waiting] = [waiting, working];
  let lingers = false;
  for (const scene of working) {
    scene.frameRequested = false;
    if (!scenes.has(scene)) continue;
    lingers ||= !scene.isAwaited;
    try {
      if (scene.update(milliseconds / 1000) && !scene.isBlank) drawn.push(scene);
    } catch (error) {
      // One scene's trouble, such as a throwing `derive`, must not stop the others.
      reportError(error);
    }
  }
  const gpu = drawn.length ? currentGpu() : undefined;
  if (gpu) present(gpu, drawn, scenes.size === 1 && drawn[0].host.element.ownerDocument === document);
  for (const scene of working) scene.finishFrame();
  // A page that changes us from its own frame callback would otherwise be drawn only every other frame.
  if (gpu && lingers) schedule();
  working.length = drawn.length = 0;
}

export function requestFrame(scene: LiveScene): void {
  if (scene.frameRequested) return;
  scene.frameRequested = true;
  waiting.push(scene);
  schedule();
}

function restartAll(): void {
  for (const scene of scenes) scene.forgetGpu();
}

export function addScene(scene: LiveScene): void {
  contextListeners.add(restartAll);
  scenes.add(scene);
}

export function removeScene(scene: LiveScene): void {
  const gpu = scene.list?.gpu;
  scenes.delete(scene);
  scene.releaseGpu();
  if (currentHolder() === scene) reclaimCanvas();
  if (gpu && !scenes.size) shrinkCanvas(gpu);
}
