/** Viewpoints from outside, in place of a scene's own camera. `externalViews()` makes them from matrices. */
export interface Views<Scene> {
  /** Puts the camera at the first of them. */
  aim(scene: Scene): void;
  draw(scene: Scene): void;
}

/** A picture's layout in CSS pixels, and the device pixels to each of those. */
export interface PictureSize {
  width: number;
  height: number;
  density: number;
}

/**
 * Gives a scene its clock, its frames and perhaps its views. The page's frame loop is one driver. A video's or a
 * headset's takes a scene over with `scene.drive()`, and for each frame calls `update()`, `draw()` and `finishFrame()`.
 */
export interface Driver<Scene> {
  /** The time in seconds, from any start. */
  now(): number;
  /** The scene has something new to show. It does not ask again until that frame has begun. */
  requestFrame(scene: Scene): void;
  /** Runs the requested frame at once, if it can: the GPU has work that should start early. */
  flush?(): void;
  /** Whether its clock has nothing to do with how long frames take, so that none is ever slow. */
  readonly isOffline?: boolean;
  /** Whether nobody follows its frames, so that each shows where eases and glides would end. */
  readonly skipsEases?: boolean;
  /** In place of the element's. */
  readonly size?: PictureSize;
  /** This frame's views. */
  readonly views?: Views<Scene>;
}
