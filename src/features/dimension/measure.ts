import { mat4 } from 'gl-matrix';
import { type Box, clearBox, emptyBox, identity, type Matrix, middle, side } from '../../math/box.ts';
import { includePart } from '../../model/bounds.ts';
import { type Item, modelMatrix, placedPart } from '../../scene/item.ts';
import type { Placement } from '../../scene/placement.ts';
import type { Span } from './drafting.ts';

type Triple = Span['from'];

const toLocal = identity();
const matrix = identity();
const loose = emptyBox();

/** Finds the box of some parts in other axes than the world's, to the vertex. */
export class Gauge {
  readonly box = emptyBox();
  private readonly items: Item[];
  private readonly lastLoose = emptyBox();

  constructor(items: Item[]) {
    this.items = items;
  }

  /** `world` places the axes to measure in. Vertices are gone through only after the parts have moved in those. */
  measure(world: Matrix): Box {
    mat4.invert(toLocal, world);
    this.include(loose, false);
    const tolerance = (side(loose, 0) + side(loose, 1) + side(loose, 2)) * 1e-7;
    if (loose.some((value, at) => !(Math.abs(value - this.lastLoose[at]) <= tolerance))) {
      this.lastLoose.set(loose);
      this.include(this.box, true);
    }
    return this.box;
  }

  private include(box: Box, exact: boolean): void {
    clearBox(box);
    for (const item of this.items) {
      includePart(
        box,
        placedPart(item),
        item.placement.pose,
        mat4.multiply(matrix, toLocal, modelMatrix(item)) as Matrix,
        exact,
      );
    }
  }
}

/** From one face of a box to the other, through its middle. With no axis, along its longest side. */
export function spanAcross(box: Box, axis?: number): Span {
  const sides = [0, 1, 2].map((each) => side(box, each));
  axis ??= sides.indexOf(Math.max(...sides));
  const end = (high: number) => [0, 1, 2].map((each) => (each === axis ? box[each + high] : middle(box, each)));
  const corner = (_: unknown, bits: number) => [0, 1, 2].map((each) => box[each + 3 * ((bits >> each) & 1)]);
  return { from: end(0) as Triple, to: end(3) as Triple, outline: Array.from({ length: 8 }, corner) as Triple[] };
}

/** A span's length in the units of a model's file. A built-in shape has none, so it is measured in the world's. */
export function lengthOf({ from, to }: Span, world: Matrix, placement?: Placement): number {
  mat4.copy(matrix, world);
  if (placement?.node.files.src) mat4.multiply(matrix, mat4.invert(matrix, placement.matrix)!, world);
  const [x, y, z] = to.map((value, axis) => value - from[axis]);
  return Math.hypot(...[0, 1, 2].map((axis) => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z));
}
