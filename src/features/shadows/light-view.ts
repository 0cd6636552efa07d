import { identity, type Matrix, type View } from '../../core/index.ts';

type Vector = ArrayLike<number>;

/** An orthographic view of a box with this middle. Each axis is given as its direction, and half the box's side. */
export class LightView implements View {
  readonly viewProjection: Matrix = identity();

  /** Sets one row of the matrix: x, y, or z, which points away from the viewer. */
  setAxis(row: number, middle: Vector, direction: Vector, halfSide: number): this {
    const { viewProjection } = this;
    viewProjection[12 + row] = 0;
    for (let axis = 0; axis < 3; axis++) {
      viewProjection[axis * 4 + row] = direction[axis] / halfSide;
      viewProjection[12 + row] -= (middle[axis] * direction[axis]) / halfSide;
    }
    return this;
  }

  /** Squeezes x or y into one of `count` tiles. */
  intoTile(row: number, tile: number, count: number): this {
    const { viewProjection } = this;
    viewProjection[12 + row] += 2 * tile + 1 - count;
    for (let at = row; at < 16; at += 4) viewProjection[at] /= count;
    return this;
  }
}
