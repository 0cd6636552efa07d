import type { Box } from '../math/box.ts';
import type { Steps } from '../util/steps.ts';
import { findBackdrops } from './backdrops.ts';
import { FilePose } from './file-pose.ts';
import { type DrawRange, type Placed, rangesOf } from './draw-ranges.ts';
import { extentOf } from './extent.ts';
import { measureModel } from './layout.ts';
import { mergeInSteps } from './merge.ts';
import type { Model } from './model.ts';
import { matchesAny, partNames, selectParts } from './names.ts';
import { type Layout, layoutCache, type Part, type Piece } from './part.ts';
import type { Pose } from './pose.ts';
import { matchParts, partTree, type PartTreeNode, selectorOf } from './selector.ts';

/** The layout of a model that came from a file. Unlike a built-in shape, it has names and a tree of parts. */
export class FileLayout implements Layout {
  declare readonly model: Model;
  declare readonly rest: Pose;
  declare readonly parts: Part[];
  declare readonly box: Box;
  declare readonly radius: number;

  /** From now on, `layoutOf()` gives this for the model. */
  constructor(layout: Layout) {
    layoutCache.set(layout.model, Object.assign(this, layout));
  }

  get partNames(): readonly string[] {
    return partNames(this);
  }

  selectParts(list: string): Map<Part, Piece> {
    return selectParts(this, list);
  }

  isMatched(selector: string): boolean {
    return matchesAny(this, selector);
  }

  get partTree(): PartTreeNode[] {
    return partTree(this);
  }

  matchParts(list: string): string[] {
    return matchParts(this, list);
  }

  selectorOf(part: Part, name?: string): string {
    return selectorOf(this, part, name);
  }

  rangesOf<T extends Placed>(items: T[]): DrawRange<T>[] {
    return rangesOf(items);
  }
}

/** Measures and merges a model that has been read, so that its first frame need not. */
export function* layOut(model: Model): Steps<FileLayout> {
  for (const { mesh } of model.nodes) for (const { geometry } of mesh?.primitives ?? []) yield void extentOf(geometry);
  const measured = measureModel(new FilePose(model));
  yield* mergeInSteps(measured.parts);
  return new FileLayout(findBackdrops(measured));
}
