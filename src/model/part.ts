import type { Box } from '../math/box.ts';
import type { Extent } from './extent.ts';
import type { Member } from './merge.ts';
import type { Model } from './model.ts';
import type { Pose } from './pose.ts';

/** One primitive of one node. */
export interface Part extends Member {
  /** Its place in the layout's parts. */
  index: number;
  node: number;
  /** Index, in a pose, of its matrix or of its first joint's. */
  matrix: number;
  /** At rest, in the model's axes. */
  box: Box;
  /** Whether it is left out of its model's bounds, as a baked shadow is. */
  isBackdrop?: boolean;
}

/** What drawing needs to know about a model, worked out once for all the elements that show it. */
export interface Layout extends Extent {
  model: Model;
  rest: Pose;
  /** In the file's order. */
  parts: Part[];
  // Only a model from a file has names. selection.ts answers for any.
  readonly partNames?: readonly string[];
  selectParts?(list: string): Map<Part, Piece>;
  isMatched?(selector: string): boolean;
}

/** Read it with `layoutOf()`. */
export const layoutCache = new WeakMap<Model, Layout>();

/** The piece of a model that a selector picked. Two nodes with one name are two pieces. */
export interface Piece {
  /** Empty for a part that has no name of any kind. */
  name: string;
  node: number;
}
