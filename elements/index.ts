import { define, onDemand } from '../src/dom/define.ts';
import { DepthFadeMesh } from './depth-fade-mesh.ts';
import { EffectControls } from './effect-controls.ts';
import { EffectMesh } from './effect-mesh.ts';
import { EffectScene } from './effect-scene.ts';
import { EffectSource } from './effect-source.ts';
import { HeightGradient } from './height-gradient.ts';
import { LavaScroll } from './lava-scroll.ts';
import { RimHover } from './rim-hover.ts';
import { XrayView } from './xray-view.ts';

export * from '../src/dom/events.ts';
export { choice, flag, number, picture, vector } from '../src/dom/attribute-types.ts';
export { color } from '../src/dom/css-color.ts';
export { defineEffect, type EffectDefinition } from '../src/dom/define-effect.ts';
export type { Effect, Inputs, Pass } from '../src/effect/effect.ts';
export type { PartTreeNode } from '../src/model/selector.ts';
export type { CameraView, PickResult, PictureOptions } from './effect-scene.ts';
export { DepthFadeMesh, EffectMesh, EffectScene, HeightGradient, LavaScroll, RimHover, XrayView };

for (const [tag, load] of Object.entries({
  'shader-effect': () => import('./shader-effect.ts'),
  'effect-pass': () => import('./effect-pass.ts'),
  'outline-view': () => import('./outline-view.ts'),
  'edge-view': () => import('./edge-view.ts'),
  'bloom-view': () => import('./bloom-view.ts'),
  'section-cut': () => import('./section-cut.ts'),
  'explode-view': () => import('./explode-view.ts'),
  'effect-hotspot': () => import('./effect-hotspot.ts'),
  'effect-dimension': () => import('./effect-dimension.ts'),
  'part-style': () => import('./part-style.ts'),
  'effect-step': () => import('./effect-step.ts'),
  'effect-animate': () => import('./effect-animate.ts'),
  'old-film': () => import('./old-film.ts'),
})) {
  // Each of these files exports its class alone.
  onDemand.set(tag, async () => define(Object.values(await load())[0]));
}

for (const element of [EffectScene, EffectMesh, XrayView, DepthFadeMesh, HeightGradient, RimHover, LavaScroll]) {
  define(element);
}
define(EffectControls);
define(EffectSource);
