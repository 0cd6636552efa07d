import type { Effect } from '../effect/effect.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import type { SceneEffect } from '../scene/scene-effect.ts';
import type { Scene } from '../scene/scene.ts';
import type { DrawMaker } from './draws.ts';
import type { GpuRefs } from './gpu-refs.ts';
import type { Job, MaterialShader } from './program-key.ts';
import type { Plan, RenderPass } from './render-pass.ts';

/** What an effect makes its passes from. */
export interface PlanRequest {
  maker: DrawMaker;
  scene: Scene;
  owner: SceneNode;
  /** What it covers, and of those, the items on which it is the innermost effect of its kind. */
  covered: Item[];
  innermost: Item[];
}

/** How a material's shader draws some items. */
export interface MaterialJob extends Job {
  /** Whether they are drawn from back to front, after all that is solid. */
  isTranslucent: boolean;
  /** For more than one drawing with the state `pass`. */
  passes?: (maker: DrawMaker, items: Item[]) => RenderPass[];
}

export interface MaterialPasses extends MaterialShader<GpuRefs> {
  /** Items with the same job are drawn together. One with none is drawn by the normal pass. */
  jobOf(item: Item, owner: SceneNode): MaterialJob | undefined;
}

/** An effect with all that the package's own may do beyond the public `Effect`. */
export interface BuiltInEffect extends SceneEffect {
  /** Draws what it covers in place of their materials. Its `passes` then only list what that does. */
  material?: MaterialPasses;
  /** Words a compiler's log, where the author's text is not the effect's GLSL. */
  explain?: (log: string) => string;
  /** Makes its passes. `passes` lists them as one, whose name `show-pass` takes. */
  plan?: (request: PlanRequest) => Plan;
  /** Whether those passes wait for all that comes before the next screen pass, translucent things included. */
  drawsAfterTranslucent?: boolean;
}

/** Checks an effect's internal hooks, and keeps them out of its element's public type. */
export const builtInEffect = (effect: BuiltInEffect): Effect => effect;
