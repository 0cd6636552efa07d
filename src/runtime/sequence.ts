import type { Item } from '../scene/item.ts';

/** One step, as a booklet or a film needs it. */
export interface SequenceStep {
  /** The seconds that the ease into it takes. */
  readonly duration: number;
  /** All the words that it shows. */
  readonly text: string;
  /** A copy of its caption's markup, or of the page's element that it is linked to. */
  copyCaption(): DocumentFragment;
}

/** A step to show for an export, and what to leave room for around it. */
export interface StepPreview {
  /** From 1. */
  step: number;
  caption?: boolean;
  buttons?: boolean;
}

/** The steps that a scene goes through. */
export interface Sequence {
  readonly steps: readonly SequenceStep[];
  /** The items that the step on show adds or removes. */
  readonly movedItems: Item[];
  /** Shows a step at once, with no event and no change of `step`. With nothing, it shows the current one again. */
  preview(preview?: StepPreview): void;
}
