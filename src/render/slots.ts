import { codeOf } from '../effect/glsl.ts';
import type { Stack } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import { cached, idOf } from '../util/cached.ts';

/** The effects that have a texel in an item's record: those with hooks, innermost first, then those with only passes. */
export interface Slots {
  nodes: SceneNode[];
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

const known = new WeakMap<Stack, Slots>();

export const slotsOf = (stack: Stack): Slots =>
  known.get(stack) ??
  cached(known, stack, () => {
    const nodes = stack.effects.filter(({ effect }) => codeOf(effect!).hasHooks);
    const hooks = nodes.length;
    for (const node of stack.effects) if (node.effect!.shader && !codeOf(node.effect!).hasHooks) nodes.push(node);
    return { nodes, hooks, key: stack.shading + nodes.map(keyOf).join() };
  });
