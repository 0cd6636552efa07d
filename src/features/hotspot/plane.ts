// Places in the picture, in CSS pixels.

export type Pair = [number, number];
/** Left, top, right, bottom. */
export type Rect = [number, number, number, number];
