import type { Effect } from '../effect/effect.ts';

/** How `<effect-source>` names and highlights a language that has C's comments, directives and numbers. */
export interface ShaderLanguage {
  name: string;
  /** Each lists words, and has no capturing group. */
  keywords: RegExp;
  types: RegExp;
}

/**
 * An element's shader as its author wrote it, and the means to try other text in its place. An element that compiles
 * its own shader offers one as `shaderSource`, and calls its `watchers` when it has a new one.
 */
export interface ShaderSource {
  readonly text: string;
  /** GLSL by default. */
  readonly language?: ShaderLanguage;
  /** The element's effect with this text, or why it cannot have one, as "… at line 3: reason". */
  effectWith(text: string): Effect | string;
  use(effect: Effect): void;
  /** What compiles but cannot be meant. A warning that has "at line 3" in it is marked there. */
  warningsOf?(effect: Effect): string[];
}
