import { define, onDemand } from '../src/dom/registry.ts';
import { DepthFadeMesh } from './depth-fade-mesh.ts';
import { EffectControls } from './effect-controls.ts';
import { EffectMesh } from './effect-mesh.ts';
import { EffectParts } from './effect-parts.ts';
import { EffectScene } from './effect-scene.ts';
import { EffectSource } from './effect-source.ts';
import { HeightGradient } from './height-gradient.ts';
import { LavaScroll } from './lava-scroll.ts';
import { onDemandTags } from './tags.ts';
import { RimHover } from './rim-hover.ts';
import { XrayView } from './xray-view.ts';

export * from '../src/dom/events.ts';
export { choice, flag, number, picture, vector } from '../src/dom/attribute-types.ts';
export { color } from '../src/dom/css-color.ts';
export { defineEffect, type EffectDefinition } from '../src/dom/define-effect.ts';
export { defineDrawing } from '../src/dom/define-drawing.ts';
export type { DrawingContext, DrawingDefinition } from '../src/dom/drawing-definition.ts';
export type { Effect, Inputs, Pass } from '../src/effect/effect.ts';
export type { PartTreeNode } from '../src/model/selector.ts';
export type { CameraView, PickResult } from './effect-scene.ts';
export type { PictureOptions, VideoOptions } from '../src/util/export-options.ts';
export { DepthFadeMesh, EffectMesh, EffectScene, HeightGradient, LavaScroll, RimHover, XrayView };

// Each of these files exports its class alone.
for (const [tag, load] of Object.entries(onDemandTags))
  onDemand.set(tag, async () => define(Object.values(await load())[0]));

for (const element of [EffectScene, EffectMesh, XrayView, DepthFadeMesh, HeightGradient, RimHover, LavaScroll]) {
  define(element);
}
define(EffectControls);
define(EffectSource);
define(EffectParts);
