import type { nearestNames, partNames, partsNamed, unmatchedNames } from './names.ts';

/**
 * The core's way to names.ts, which a page of shapes seldom needs. That file fills this in, and it comes with every
 * model's reader. Until then, no list picks anything.
 */
export const nameTools = {
  partsNamed: (() => new Map()) as typeof partsNamed,
  unmatchedNames: (() => []) as typeof unmatchedNames,
  nearestNames: (() => []) as typeof nearestNames,
  partNames: (() => []) as typeof partNames,
  areLoaded: false,
};
