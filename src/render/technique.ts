import type { Uniforms } from '../gl/program.ts';
import type { Material } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import type { DrawMaker } from './draws.ts';
import type { FieldTable } from './field-table.ts';
import type { Job, Recipe } from './recipes.ts';
import type { Frame, Plan } from './render-pass.ts';
import type { Blended, Tiering } from './translucent.ts';

/** Something that changes how a whole scene is drawn, such as an environment or shadows. */
export interface Technique {
  /** Techniques are asked in rising order of this; 0 by default. */
  order?: number;
  /** What each material has in the store after its `partFields`. All techniques that need any share the one table. */
  layerFields?: FieldTable<Material>;
  /** Keeps the order of more translucent things than can each have a draw. */
  tiering?: Tiering;
  /** When the items have been listed anew, before anything is drawn with them. */
  described?(): void;
  /** May add modules and switches to the program that draws an item. */
  shade?(recipe: Recipe, item: Item, job: Job): void;
  /** May give passes of its own to translucent things that are about to be sorted. */
  blend?(all: Blended[], maker: DrawMaker): Blended[];
  /** May add, change or take out passes, whenever the draw list is built. */
  plan?(plan: Plan, maker: DrawMaker): Plan;
  /** Before each frame, while the store may still be written. What it sets in `uniforms`, every pass can read. */
  update?(uniforms: Uniforms): void;
  /** Before each drawing of the picture, of which a frame may have several. Returns the frame to draw. */
  prepare?(frame: Frame): Frame;
  /** For a still: does away with eases, and returns whether one more drawing would improve the picture. */
  refine?(): boolean;
}
