import type { Effect } from '../effect/effect.ts';
import type { SceneNode } from './node.ts';

// An effect that cannot be used is left out, and its meshes draw without it.

/** Why an effect's GLSL does not compile. */
export const shaderErrors = new WeakMap<Effect, string>();

export const failureOf = ({ effect, failure }: SceneNode): string | undefined =>
  failure ?? (effect && shaderErrors.get(effect));

/** Calls one of the functions that an effect's author wrote, which may throw. */
export function attempt<A, R>(node: SceneNode, call: ((argument: A) => R) | undefined, argument: A): R | undefined {
  try {
    return call?.(argument);
  } catch (error) {
    node.host.fail((node.failure = `The effect is left out, because it threw ${String(error)}`));
    node.scene?.restructure();
    return undefined;
  }
}
