import { mat4 } from 'gl-matrix';

/** A value, and in its last number, how far that takes the place of the part's own: from 0 to 1. */
export type Override = number[];

/** What effects have done to one item in this frame. Its arrays are plain, since thousands are made at a time. */
export class PartStyle {
  /** A rigid move in the world, after all other transforms. It counts only while `isMoved`. */
  readonly motion = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  isMoved = false;
  /** Takes the place of the part's GPU instances. */
  copies?: Float32Array = undefined;
  opacity = 1;
  /** In sRGB. It covers the part's picture too. */
  readonly color: Override = [0, 0, 0, 0];
  /** In linear light. */
  readonly emissive: Override = [0, 0, 0, 0];
  readonly metalness: Override = [0, 0];
  readonly roughness: Override = [0, 0];

  reset(): void {
    if (this.isMoved) mat4.identity(this.motion as mat4);
    this.isMoved = false;
    this.copies = undefined;
    this.opacity = 1;
    this.color[3] = this.emissive[3] = this.metalness[1] = this.roughness[1] = 0;
  }

  shift(x: number, y: number, z: number): void {
    this.motion[12] += x;
    this.motion[13] += y;
    this.motion[14] += z;
    this.isMoved ||= !!(x || y || z);
  }
}
