import { createMaterial, type Material } from '../model/model.ts';

/** In linear light. */
export const PLAIN_GREY = 0.64;

/**
 * Light grey, or white under a file's own vertex colours.
 * Two-sided, since these formats cannot say and their faces often wind both ways.
 */
export function plainMaterial(hasColors: boolean, name = ''): Material {
  const grey = hasColors ? 1 : PLAIN_GREY;
  return createMaterial({ name, baseColor: [grey, grey, grey, 1], roughness: 0.55, twoSided: true });
}

/** Whether they add up to a number that fits a 32-bit float. */
export const areFinite = (x: number, y: number, z: number) => Math.abs(x) + Math.abs(y) + Math.abs(z) < 3e38;
