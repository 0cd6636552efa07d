import type { State, Target } from '../gl/commands.ts';
import type { Gpu } from '../gl/gpu.ts';
import { Output } from '../gl/interface.ts';
import { middle, transformed } from '../math/box.ts';
import type { Camera } from '../scene/camera.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { Draw } from './draws.ts';
import { onceFunc } from './state.ts';
import type { Layer, Step } from './steps.ts';
import { layerTarget, pictureCopy } from './targets.ts';
import { fillViewBlock, sendViewBlock, type Viewport } from './view-block.ts';

// Replays a draw list. This runs for every scene on every frame, so it allocates nothing.

const EVERYTHING = { color: [0, 0, 0, 0] as [number, number, number, number], depth: 1, stencil: 0 };
const DEPTH = { depth: 1 };
const STENCIL = { stencil: 0 };
const NO_DRAWS: Draw[] = [];

const target = {} as Target;
/** What `drawWhileSameState` works through. */
let gpu: Gpu;
let queue = NO_DRAWS;
let next = 0;
let state: State;
/** Whether a pass with a stencil of its own has left marks. */
let stencilIsCustom = false;

export function clearTarget({ regl }: Gpu): void {
  regl.clear(EVERYTHING);
  onceFunc.ref = 0;
  stencilIsCustom = false;
}

function drawWhileSameState(): void {
  do gpu.commands.draw.call(target, queue[next++]);
  while (next < queue.length && queue[next].states[target.output] === state);
}

function drawAll(draws: Draw[], output: Output): void {
  target.output = output;
  queue = draws;
  for (next = 0; next < draws.length;) gpu.commands.withState((state = draws[next].states[output]), drawWhileSameState);
  queue = NO_DRAWS;
}

function bind({ framebuffer, x, y, width, height }: Viewport): void {
  gpu.gl.bindFramebuffer(gpu.gl.FRAMEBUFFER, framebuffer);
  gpu.gl.viewport(x, y, width, height);
}

const farthestFirst = (a: Draw, b: Draw) => b.depth! - a.depth!;

function sortBackToFront(draws: Draw[], camera: Camera): void {
  let inOrder = true;
  for (let at = 0; at < draws.length; at++) {
    const { part, placement } = draws[at].item!;
    const { matrix, player, layout } = placement;
    // A moving part is taken to keep its rest distance from its node's origin.
    const posed = player?.pose.matrices[part.node];
    const rest = layout.rest.matrices[part.node];
    const x = middle(part.box, 0) + (posed ? posed[12] - rest[12] : 0);
    const y = middle(part.box, 1) + (posed ? posed[13] - rest[13] : 0);
    const z = middle(part.box, 2) + (posed ? posed[14] - rest[14] : 0);
    const depth = camera.depthOf(
      transformed(matrix, 0, x, y, z),
      transformed(matrix, 1, x, y, z),
      transformed(matrix, 2, x, y, z),
    );
    draws[at].depth = depth;
    inOrder &&= !at || depth <= draws[at - 1].depth!;
  }
  if (!inOrder) draws.sort(farthestFirst);
}

function needsLayer({ pass, owner }: Step, layer: Layer, scene: LiveScene, output: Output): boolean {
  if (pass.readsLayer?.(owner!.values)) return true;
  if (!layer.layered) return false;
  if (output === Output.id || layer.varied || !pass.flat?.(owner!.values)) return true;
  for (const node of layer.hoverNodes) if (scene.hover.isLit(node)) return true;
  return false;
}

function drawLayer(layer: Layer, view: Viewport): void {
  const offscreen = layerTarget(gpu);
  offscreen.bind(view.width, view.height);
  gpu.regl.clear(DEPTH);
  target.layer = gpu.blank;
  drawAll(layer.draws, Output.depth);
  target.layer = offscreen.textures[0];
  bind(view);
}

/**
 * After `copyTexSubImage2D` from the canvas, a pick can make Chromium show it blank. A blit does not, but one from
 * an antialiased canvas must keep its place.
 */
function copyPicture(view: Viewport): void {
  const { gl } = gpu;
  const { framebuffer, x, y, width, height } = view;
  pictureCopy(gpu).bind(x + width, y + height);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.blitFramebuffer(x, y, x + width, y + height, x, y, x + width, y + height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  bind(view);
}

function prepareStencil({ pass, draws }: Step, output: Output, previous: Step | undefined): void {
  if (!draws[0]?.states[output].stencilEnable) return;
  const continues = pass.stencil && previous?.pass.stencil && stencilIsCustom;
  if (pass.stencil ? !continues : stencilIsCustom || onceFunc.ref === 255) {
    gpu.regl.clear(STENCIL);
    onceFunc.ref = 0;
  }
  stencilIsCustom = !!pass.stencil;
  onceFunc.ref++;
}

/** Draws a scene into a cleared viewport. */
export function replay(scene: LiveScene, view: Viewport, output: Output, viewProjection: ArrayLike<number>): void {
  const { steps } = scene.list!;
  gpu = scene.list!.gpu;
  fillViewBlock(scene, viewProjection, view);
  sendViewBlock(gpu);
  bind(view);
  target.store = scene.store.texture!;
  target.layer = gpu.blank;

  let previous: Step | undefined;
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    const { pass, layer } = step;
    if ((step.only ?? output) !== output || (output === Output.id && !pass.pick)) continue;
    if (layer && layer !== previous?.layer) {
      if (needsLayer(step, layer, scene, output)) drawLayer(layer, view);
      else target.layer = gpu.blank;
    }
    if (pass.screen === 'reads') copyPicture(view);
    if (step.sorted) sortBackToFront(step.draws, scene.camera);
    prepareStencil(step, output, previous?.owner === step.owner ? previous : undefined);
    if (pass.run) pass.run(step, drawAll, output, target);
    else drawAll(step.draws, output);
    previous = step;
  }
}
