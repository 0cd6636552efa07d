import type { Box } from '../../core/index.ts';

export type Triple = [number, number, number];

/** What is measured, in the axes of the dimension's parent. */
export interface Span {
  from: Triple;
  to: Triple;
  /** At each end, the box of what lies there. A witness line starts from it. */
  feet: Box[];
  /** Points that the dimension line must stay clear of. */
  outline: Triple[];
  /** The same length along edges of the part. If there are any, it is drawn along one of them. */
  edges?: Span[];
}
