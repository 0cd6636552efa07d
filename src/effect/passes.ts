import type { Effect, Pass } from './effect.ts';

/** Stands for the normal pass in a list of an effect's passes. */
export const NORMAL_PASS: Pass = {};

/** An effect's passes in the order in which they run. */
export const passesOf = ({ passes = [], normalPass }: Effect): Pass[] => [
  ...passes.filter(({ before }) => before),
  ...(normalPass === false ? [] : [NORMAL_PASS]),
  ...passes.filter(({ before }) => !before),
];

export const nameOf = ({ name }: Pass): string => name ?? 'normal';

/** The pass that has this name, or this number from 1. */
export function findPass(passes: Pass[], wanted: string): Pass | undefined {
  return passes.find((pass) => nameOf(pass).toLowerCase() === wanted.toLowerCase()) ?? passes[+wanted - 1];
}
