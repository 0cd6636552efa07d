import type { Effect } from '../effect/effect.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import type { SceneEffect } from '../scene/scene-effect.ts';
import type { Scene } from '../scene/scene.ts';
import type { DrawMaker } from './draws.ts';
import type { Plan } from './render-pass.ts';

/** What an effect makes its passes from. */
export interface PlanRequest {
  maker: DrawMaker;
  scene: Scene;
  owner: SceneNode;
  /** What it covers, and of those, the items on which it is the innermost effect of its kind. */
  covered: Item[];
  innermost: Item[];
}

/** An effect with all that the package's own may do beyond the public `Effect`. */
export interface BuiltInEffect extends SceneEffect {
  /** Makes the passes that follow the normal pass. `passes` lists them as one, whose name `show-pass` takes. */
  plan?: (request: PlanRequest) => Plan;
  /** Whether those passes wait for all that comes before the next screen pass, translucent things included. */
  drawsAfterTranslucent?: boolean;
}

/** Checks an effect's internal hooks, and keeps them out of its element's public type. */
export const builtInEffect = (effect: BuiltInEffect): Effect => effect;
