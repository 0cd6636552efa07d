import { define } from '../src/element/define.ts';
import { DepthFadeMesh } from './depth-fade-mesh.ts';
import { EffectMesh } from './effect-mesh.ts';
import { EffectScene } from './effect-scene.ts';
import { HeightGradient } from './height-gradient.ts';
import { LavaScroll } from './lava-scroll.ts';
import { RimHover } from './rim-hover.ts';
import { XrayView } from './xray-view.ts';

export * from '../src/element/events.ts';
export type { PickResult } from './effect-scene.ts';
export { DepthFadeMesh, EffectMesh, EffectScene, HeightGradient, LavaScroll, RimHover, XrayView };

for (const element of [EffectScene, EffectMesh, XrayView, DepthFadeMesh, HeightGradient, RimHover, LavaScroll]) {
  define(element);
}
