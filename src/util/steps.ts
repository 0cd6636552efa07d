/** Work that is too long for one task, as a generator that yields wherever it may pause. */
export type Steps<T = void> = Generator<void, T>;

/** Calls `work` for each batch of the numbers from 0 up to `count`. The usual batch takes about a millisecond. */
export function* inBatches(count: number, work: (from: number, to: number) => void, batch = 4096): Steps {
  for (let from = 0; from < count; from += batch) yield work(from, Math.min(from + batch, count));
}

/** Does it all without a pause. */
export function runSteps<T>(steps: Steps<T>): T {
  for (let step; ;) if ((step = steps.next()).done) return step.value;
}
