/** How many metres each unit of length is. */
export const METRES = { um: 1e-6, mm: 0.001, cm: 0.01, m: 1, in: 0.0254, ft: 0.3048 };

export type Unit = keyof typeof METRES;

/** A quarter turn about x, as a quaternion, which stands up a model whose z is up. */
export const Z_UP_TO_Y_UP: [number, number, number, number] = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
