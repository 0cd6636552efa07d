import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { Stack } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import { cached, idOf } from '../util/cached.ts';

/** The effects that have a texel in an item's record: those with hooks, innermost first, then those with only passes. */
export interface Slots {
  nodes: SceneNode[];
  /** Whose GLSL runs for each node. */
  effects: Effect[];
  hooks: number;
  /** Equal for stacks that the same programs and pictures can draw. */
  key: string;
}

const keyOf = ({ effect, pictures }: SceneNode) =>
  `${idOf(effect)}${
    pictures
      ? Object.values(pictures)
          .map((picture) => `:${idOf(picture?.value)}`)
          .join('')
      : ''
  }`;

const twins = new WeakMap<Effect, Effect>();

/** A program has one sampler for each name, so an effect that has pictures is there again as a twin, under other names. */
function effectsOf(nodes: SceneNode[]): Effect[] {
  const effects: Effect[] = [];
  for (const node of nodes) {
    let effect = node.effect!;
    while (node.pictures && effects.includes(effect)) effect = cached(twins, effect, () => ({ ...effect }));
    effects.push(effect);
  }
  return effects;
}

const known = new WeakMap<Stack, Slots>();

export const slotsOf = (stack: Stack): Slots =>
  known.get(stack) ??
  cached(known, stack, () => {
    const nodes = stack.effects.filter(({ effect }) => codeOf(effect!).hasHooks);
    const hooks = nodes.length;
    for (const node of stack.effects) if (node.effect!.shader && !codeOf(node.effect!).hasHooks) nodes.push(node);
    return { nodes, effects: effectsOf(nodes), hooks, key: stack.shading + nodes.map(keyOf).join() };
  });
