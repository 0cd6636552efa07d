import type { Effect, Pass } from './effect.ts';
import { hasHook } from './glsl.ts';

/** Marks the normal pass in a list of an effect's passes. */
export const NORMAL_PASS: Pass = {};

/** An effect's passes in the order in which they run. */
export const passesOf = ({ passes = [], normalPass }: Effect): Pass[] => [
  ...passes.filter(({ before }) => before),
  ...(normalPass === false ? [] : [NORMAL_PASS]),
  ...passes.filter(({ before }) => !before),
];

export const usesStencil = ({ passes = [], normalPass }: Effect): boolean =>
  [normalPass, ...passes].some((pass) => pass && pass.stencil);

export const passName = ({ name }: Pass): string => name ?? 'normal';

/** The pass that has this name, or this number from 1. */
export function findPass(passes: Pass[], wanted: string): Pass | undefined {
  return passes.find((pass) => passName(pass).toLowerCase() === wanted.toLowerCase()) ?? passes[+wanted - 1];
}

/** Whether the GLSL has neither a function of this pass's name nor a section for it. A screen pass must have a name. */
const isStray = (effect: Effect, { name, screen }: Pass) =>
  name ? !hasHook(effect, name) && !effect.shader.split(/\W/).includes(`PASS_${name}`) : screen;

export const findStrayPass = (effect: Effect): Pass | undefined => effect.passes?.find((pass) => isStray(effect, pass));
