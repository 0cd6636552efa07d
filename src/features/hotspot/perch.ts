import { mat4 } from 'gl-matrix';
import { identity } from '../../math/box.ts';
import { type Item, modelMatrix } from '../../scene/item.ts';
import { transformPoint } from './projection.ts';

/**
 * Where a leader's dot sits on a part that it names without an `anchor-point`. That is the middle, until the picture
 * shows something else there: many parts are hollow, half hidden or half cut away.
 */
export class Perch {
  /** Whether its place has been decided for this view. Its label waits for that. */
  isChecked = false;
  /** Whether it must be checked again even in a scene that never rests, since that now holds other things. */
  isStale = false;
  /** Whether it has moved since this was last cleared. */
  hasHopped = false;
  /** From the middle, in the model's axes, so that it goes along with the part. */
  private offset = [0, 0, 0];
  /** The model's axes, moved to the part's middle. */
  private readonly axes = identity();

  /** Where it is in the world, on an item that has this middle. */
  locate(item: Item, middle: number[]): number[] {
    this.axes.set(modelMatrix(item));
    this.axes.set(middle, 12);
    return transformPoint(this.axes, this.offset);
  }

  /**
   * Returns a function that moves it to a point of the world as it is now, however the part moves meanwhile, and
   * says whether that is a new place.
   */
  prepareHop(): (point: number[]) => boolean {
    const toOffset = mat4.invert(identity(), this.axes) ?? identity();
    return (point) => {
      const offset = transformPoint(toOffset, point);
      const isNew = offset.join() !== this.offset.join();
      this.offset = offset;
      this.hasHopped ||= isNew;
      return isNew;
    };
  }
}
