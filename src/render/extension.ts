import type { Effect } from '../effect/effect.ts';
import { EXTENSION, extensionOf, type SceneExtension } from '../scene/extension.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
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

/** All that a built-in effect may do beyond what authors' effects can. */
export interface Extension extends SceneExtension {
  /** Makes the passes that follow the normal pass. The effect lists them as one, whose name `show-pass` takes. */
  plan?: (request: PlanRequest) => Plan;
  /** Whether those passes wait for all that comes before the next screen pass, translucent things included. */
  waits?: boolean;
}

export const extend = (effect: Effect, extension: Extension): Effect =>
  Object.assign(
    effect,
    { [EXTENSION]: extension },
    extension.plan && { passes: effect.passes ?? [{ name: 'effect' }] },
  );

export const waits = (effect: Effect): boolean => !!(extensionOf(effect) as Extension).waits;

export const plannerOf = (effect: Effect): Extension['plan'] => (extensionOf(effect) as Extension).plan;
