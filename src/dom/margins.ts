import { cached } from '../util/cached.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** The room along a scene's edges that is taken by what lies over its picture, in CSS pixels. */
export class Margins {
  /** By a step's caption. */
  top = 0;
  /** By the buttons, which take only a corner: labels keep out of their row, but the model need not. */
  bottom = 0;
  /** By labels, within those: on both sides, and both above and below. */
  labels = [0, 0];
}

const margins = new WeakMap<LiveScene, Margins>();

export const marginsOf = (scene: LiveScene): Margins => cached(margins, scene, () => new Margins());
