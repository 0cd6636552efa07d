import { mat4 } from 'gl-matrix';

/** A value, and in its last number, how far that takes the place of the part's own: from 0 to 1. */
export type Override = number[];

/** A turn about a point, in the world. Parts that turn together share one. */
export interface Turn {
  /** The axis times the angle in radians, which may be many whole turns. */
  spin: number[];
  pivot: number[];
  matrix: ArrayLike<number>;
}

/** Parts that share one of these get one dashed line, whose arrow points to where they are, or else to their seat. */
export interface Trail {
  pointsToSeat: boolean;
}

/** What effects have done to one item in this frame. Its arrays are plain, since thousands are made at a time. */
export class PartStyle {
  /** A rigid move in the world, after all other transforms. It counts only while `isMoved`. */
  readonly motion = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  isMoved = false;
  /** What styles have put into `motion`. The turn comes before every shift. */
  turn?: Turn = undefined;
  move?: number[] = undefined;
  /** Takes the place of the part's GPU instances. */
  copies?: Float32Array = undefined;
  trail?: Trail = undefined;
  /** Whether a step has left it out of the assembly, so that the camera leaves no room for it. */
  isAbsent = false;
  opacity = 1;
  /** −1 while it is becoming a ghost, and 1 while it is ceasing to be one. Each way has a layer of its own. */
  fade = 0;
  /** In sRGB. It covers the part's picture too. */
  readonly color: Override = [0, 0, 0, 0];
  /** Whether `color` multiplies the picture instead. */
  tints = false;
  /** In linear light. */
  readonly emissive: Override = [0, 0, 0, 0];
  readonly metalness: Override = [0, 0];
  readonly roughness: Override = [0, 0];

  reset(): void {
    if (this.isMoved) mat4.identity(this.motion as mat4);
    this.isMoved = this.isAbsent = this.tints = false;
    this.copies = this.trail = this.turn = this.move = undefined;
    this.opacity = 1;
    this.fade = 0;
    this.color[3] = this.emissive[3] = this.metalness[1] = this.roughness[1] = 0;
  }

  shift(x: number, y: number, z: number): void {
    this.motion[12] += x;
    this.motion[13] += y;
    this.motion[14] += z;
    this.isMoved ||= !!(x || y || z);
  }
}
