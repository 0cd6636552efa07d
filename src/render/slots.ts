import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { Stack } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import { idOf, memoizeWeakly } from '../util/cached.ts';

/** The effects that have a texel in an item's record: those with hooks, innermost first, then those with only passes. */
export interface Slots {
  nodes: SceneNode[];
  /** Whose GLSL runs for each node. */
  effects: Effect[];
  /** How many of them have hooks. */
  hooks: number;
  /** Equal for stacks that the same programs and textures can draw. */
  key: string;
}

const keyOf = ({ effect, pictures = {} }: SceneNode) =>
  [effect, ...Object.values(pictures).map((asset) => asset?.value)].map(idOf).join(':');

/** A copy of an effect gets another prefix for its GLSL names. */
const copyOf = memoizeWeakly((effect: Effect): Effect => ({ ...effect }));

/** A program has one sampler for each name, so an effect with textures that is nested in itself runs as a copy. */
function effectsOf(nodes: SceneNode[]): Effect[] {
  const effects: Effect[] = [];
  for (const node of nodes) {
    let effect = node.effect!;
    while (node.pictures && effects.includes(effect)) effect = copyOf(effect);
    effects.push(effect);
  }
  return effects;
}

export const slotsOf = memoizeWeakly((stack: Stack): Slots => {
  const hooked = stack.effects.filter(({ effect }) => codeOf(effect!).hasHooks);
  const nodes = [...hooked, ...stack.effects.filter(({ effect }) => effect!.shader && !codeOf(effect!).hasHooks)];
  return { nodes, effects: effectsOf(nodes), hooks: hooked.length, key: stack.shading + nodes.map(keyOf).join() };
});
