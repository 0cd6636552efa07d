import { nextTask } from '../util/next-task.ts';
import { inBatches, type Steps } from '../util/steps.ts';

/** In milliseconds: short enough that the page answers at once, and long enough that pauses cost little. */
const SLICE = 25;

/** Spreads long work on the main thread over short tasks. */
export class Pacer {
  private due = performance.now() + SLICE;

  constructor(private readonly signal?: AbortSignal) {}

  /** Ends the present task if it has had its time. */
  async pause(): Promise<void> {
    if (performance.now() < this.due) return;
    await nextTask();
    this.signal?.throwIfAborted();
    this.due = performance.now() + SLICE;
  }

  async run<T>(steps: Steps<T>): Promise<T> {
    for (let step; ; await this.pause()) if ((step = steps.next()).done) return step.value;
  }

  each(...batches: Parameters<typeof inBatches>): Promise<void> {
    return this.run(inBatches(...batches));
  }
}
