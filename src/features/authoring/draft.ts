import type { Effect } from '../../effect/effect.ts';

/** An element's GLSL as its author wrote it, and the means to try other GLSL in its place. */
export interface Draft {
  readonly glsl: string;
  /** The element's effect with this GLSL, or why it cannot have one. */
  effectWith(glsl: string): Effect | string;
  use(effect: Effect): void;
}
