import { sleep } from '../util/sleep.ts';
import { Fence } from './fence.ts';
import type { Gpu } from './gpu.ts';

/** In milliseconds. The fence is polled less and less often, since each poll is a task and the GPU may be frames behind. */
const FIRST_PAUSE = 4;
const LONGEST_PAUSE = 24;
const BACKOFF = 1.4;

/** Resolves once the GPU has done all that it has been given, after which reading from it does not stall the page. */
export async function gpuFinished({ gl }: Gpu): Promise<void> {
  const fence = new Fence(gl);
  for (let pause = FIRST_PAUSE; !fence.isPassed; pause = Math.min(pause * BACKOFF, LONGEST_PAUSE)) {
    await sleep(pause);
  }
}
