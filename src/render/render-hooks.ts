import type { Pass } from '../effect/effect.ts';
import type { Uniforms } from '../gl/program.ts';
import type { Material } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import type { DrawMaker } from './draws.ts';
import type { FieldTable } from './field-table.ts';
import type { Job, ProgramKey } from './program-key.ts';
import type { Frame, Plan } from './render-pass.ts';
import type { Blended, Tiering } from './translucent.ts';

/** Where a plugin's passes can go in a frame, in order. The elements' own passes come between the last two. */
export const STAGES = ['prepass', 'background', 'ground', 'postprocess'] as const;

export type StagedPasses = Partial<Record<(typeof STAGES)[number], Plan>>;

/** The hooks by which a plugin changes how its scene is drawn. */
export interface RenderHooks {
  /** Further per-material fields in the data texture, after `partFields`. All plugins that need any share one table. */
  readonly layerFields?: FieldTable<Material>;
  /** Keeps the order of more translucent things than can each have a draw. */
  readonly tiering?: Tiering;

  // When the draw list is built.
  /** The items have been listed, and no draw has been made yet. */
  beforeBuild?(): void;
  /** May add shader modules and defines to the program that draws an item. */
  extendProgram?(programKey: ProgramKey, item: Item, job: Job): void;
  /** Makes the passes for some opaque items that follow each other. Only the first plugin that has it is asked. */
  planOpaque?(items: Item[], pass: Pass, maker: DrawMaker): Plan;
  /** May give passes of its own to translucent things that are about to be sorted. */
  planTranslucent?(all: Blended[], maker: DrawMaker): Blended[];
  /** Adds passes to the frame. */
  addPasses?(maker: DrawMaker): StagedPasses | undefined;

  // In every frame.
  /** Once the camera is aimed, while the data texture may still be written. Every pass can read what it sets in `uniforms`. */
  writeUniforms?(uniforms: Uniforms): void;
  /** Before each drawing of the picture, of which a frame may have several. Returns the frame to draw. */
  beforeDraw?(frame: Frame): Frame;
  /** For a still: skips eases, and returns whether one more drawing would improve the picture. */
  refine?(): boolean;
}

/** Whether the draw list must be rebuilt when this plugin comes or goes. */
export const changesDrawing = (hooks: RenderHooks): boolean =>
  ['tiering', 'extendProgram', 'planOpaque', 'planTranslucent', 'addPasses', 'writeUniforms', 'beforeDraw'].some(
    (it) => it in hooks,
  );
