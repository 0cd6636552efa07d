import type { clipsNamed } from './clips.ts';
import type { includeDeformed } from './deformed-bounds.ts';
import type { rangesOf } from './draw-ranges.ts';
import type { Extent } from './extent.ts';
import type { mergeParts } from './merge.ts';
import type { Clip } from './model.ts';
import type { Layout } from './part.ts';
import type { Player } from './player.ts';
import type { matchParts, partTree, selectorOf } from './selector.ts';

/**
 * What only models from files need, so that a page of shapes does not download it. Each reader fills it in, by
 * importing add-file-tools.ts, so it is there wherever such a model is.
 */
export const fileTools = {} as {
  clipExtent: (layout: Layout, clip: Clip) => Extent;
  clipsNamed: typeof clipsNamed;
  includeDeformed: typeof includeDeformed;
  matchParts: typeof matchParts;
  mergeParts?: typeof mergeParts;
  partTree: typeof partTree;
  Player: typeof Player;
  rangesOf: typeof rangesOf;
  selectorOf: typeof selectorOf;
};
