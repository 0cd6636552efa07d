import type { Viewport } from '../render/render-pass.ts';

/** A viewpoint that is given to a scene from outside, as a headset gives one for each eye. */
export interface ExternalView {
  /** From the scene's world to the eye's axes, and from those to clip space. Column-major. */
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  viewport: Viewport;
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
  /** This frame's views, in place of the scene's own camera. The first one decides lighting and sorting. */
  readonly views?: readonly ExternalView[];
}
