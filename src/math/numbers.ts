/** In one degree. */
export const RADIANS = Math.PI / 180;

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** Eases a share from 0 to 1 in and out. */
export const smoothstep = (share: number): number => share * share * (3 - 2 * share);
