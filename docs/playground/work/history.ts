import type { OwnFiles } from './files.ts';

/** All that the author has made, at one moment. */
export interface Work {
  text: string;
  files: OwnFiles;
  /** It took the place of other work, as an example or a link does. */
  isNew?: boolean;
}

const MOST_STEPS = 500;

/** The one list of changes that Undo and Redo walk along. */
export class History {
  private gesture?: string;

  constructor(
    readonly steps: Work[],
    public at = steps.length - 1,
  ) {}

  get now(): Work {
    return this.steps[this.at];
  }

  /** Changes in a row that name one `gesture`, such as the drag of a slider, make one step. */
  record(work: Work, gesture?: string): void {
    const { steps, now } = this;
    if (work.text === now.text && work.files === now.files) return;
    const continues = !!gesture && gesture === this.gesture;
    if (!continues) this.at++;
    this.gesture = gesture;
    steps.splice(this.at, Infinity, { ...work, isNew: work.isNew || (continues && now.isNew) });
    this.at -= steps.splice(0, steps.length - MOST_STEPS).length;
  }

  amend(text: string): void {
    if (text !== this.now.text) this.steps[this.at] = { ...this.now, text };
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  canMove(by: -1 | 1): boolean {
    return this.at + by in this.steps;
  }

  /** Returns whether it has crossed from one piece of work to another. */
  move(by: -1 | 1): boolean {
    this.endGesture();
    this.at += by;
    return !!this.steps[Math.max(this.at, this.at - by)].isNew;
  }
}
