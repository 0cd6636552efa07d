import { clipExtent } from './clip-extent.ts';
import { clipsNamed } from './clips.ts';
import { includeDeformed } from './deformed-bounds.ts';
import { rangesOf } from './draw-ranges.ts';
import { fileTools } from './file-tools.ts';
import { mergeParts } from './merge.ts';
import { Player } from './player.ts';
import { matchParts, partTree, selectorOf } from './selector.ts';

const all: typeof fileTools = {
  clipExtent,
  clipsNamed,
  includeDeformed,
  matchParts,
  mergeParts,
  partTree,
  Player,
  rangesOf,
  selectorOf,
};
Object.assign(fileTools, all);
