import { mat4 } from 'gl-matrix';
import { identity, type Item, modelMatrix, transformPoint } from '../../core/index.ts';

/**
 * A leader's dot on a part that is named without an `anchor-point`. Its home is the part's middle, which it leaves if
 * the picture shows something else there: many parts are hollow, half hidden or half cut away.
 */
export class FloatingDot {
  /**
   * `unplaced`: its label waits for a place to be found in this view. `stale`: it has a place, but must look again
   * from its home, even in a scene that never rests. `placed`: it moves only once that place is out of sight.
   */
  state: 'unplaced' | 'stale' | 'placed' = 'unplaced';
  /** Whether it has moved since this was last cleared. */
  hasMoved = false;
  /** Whether no cut has removed its home. */
  isHomeKept = true;
  /** From its home, in the model's axes, so that it goes along with the part. */
  private offset = [0, 0, 0];
  /** The model's axes, moved to its home. */
  private readonly axes = identity();

  get home(): number[] {
    return Array.from(this.axes.slice(12, 15));
  }

  invalidate(): void {
    if (this.state === 'placed') this.state = 'stale';
  }

  /** Where it is in the world, on an item on which it has this home. */
  locate(item: Item, home: number[]): number[] {
    this.axes.set(modelMatrix(item));
    this.axes.set(home, 12);
    return transformPoint(this.axes, this.offset);
  }

  /**
   * Returns a function that moves it home, or to a point of the world as it is now, however the part moves meanwhile.
   * That returns whether the place is new.
   */
  prepareMove(): (point?: number[]) => boolean {
    const toOffset = mat4.invert(identity(), this.axes) ?? identity();
    return (point) => {
      const offset = point ? transformPoint(toOffset, point) : [0, 0, 0];
      const isNew = offset.join() !== this.offset.join();
      this.offset = offset;
      this.hasMoved ||= isNew;
      return isNew;
    };
  }
}
