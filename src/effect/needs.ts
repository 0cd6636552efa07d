import type { Effect } from './effect.ts';
import { codeOf } from './glsl.ts';

/** GLSL that reads `time` gets a frame whenever the clock moves, and GLSL that reads `hover` gets the pointer. */
export function withNeeds(effect: Effect): Effect {
  const { source } = codeOf(effect);
  if (/\btime\b/.test(source)) effect.animated ??= () => true;
  if (/\bhover\b/.test(source)) effect.hover ??= true;
  return effect;
}
