import type { List } from '../list.ts';
import type { Pacer } from '../pacer.ts';

export const FACES_LEFT_OUT = 'Damaged faces are left out';

/** The elements of one group that can be drawn together. Its names are raw text. */
export interface Piece {
  object: string;
  group: string;
  material: string;
  /** 0 points, 1 lines, 4 faces. */
  mode: number;
  /** Position, UV and normal index of each corner, from 0; −1 where there is none. */
  corners: List<Int32Array>;
  /** First corner, number of corners and smoothing group of each element. One that is left out has no corners. */
  elements: List<Int32Array>;
}

/** Each list holds three numbers an item. */
export interface ObjFile {
  /** NaN where the line was damaged. */
  positions: List<Float64Array>;
  /** Empty, or one for each position up to the last that has one. −1 where it has none. */
  colors: List<Float32Array>;
  uvs: List<Float32Array>;
  normals: List<Float32Array>;
  pieces: Piece[];
}

/** Visits each face, line or run of points. */
export const eachElement = (
  { elements }: Piece,
  pacer: Pacer,
  visit: (firstCorner: number, corners: number, element: number) => void,
): Promise<void> =>
  pacer.each(
    elements.count,
    (from, to) => {
      const { items } = elements;
      for (let at = from; at < to; at++) if (items[at * 3 + 1]) visit(items[at * 3], items[at * 3 + 1], at);
    },
    512,
  );
