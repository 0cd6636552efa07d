import { createMaterial, type Material } from '../model/model.ts';

/**
 * Light grey, or white under a file's own vertex colours.
 * Two-sided, since these formats cannot say and their faces often wind both ways.
 */
export function plainMaterial(hasColors: boolean, name = ''): Material {
  const grey = hasColors ? 1 : 0.64;
  return createMaterial({ name, baseColor: [grey, grey, grey, 1], roughness: 0.55, twoSided: true });
}

/** Whether they add up to a number that fits a 32-bit float. */
export const areFinite = (x: number, y: number, z: number) => Math.abs(x) + Math.abs(y) + Math.abs(z) < 3e38;
