// Taken now, since some tests replace it.
const { setTimeout } = window;
/** In milliseconds. Drawing in software on a busy machine can take most of this. */
const TIMEOUT = 60_000;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Waits for a condition, which may be asynchronous. */
export async function until(isTrue) {
  for (const start = performance.now(); !(await isTrue()); await sleep(10)) {
    if (performance.now() - start > TIMEOUT) throw new Error(`Never became true: ${isTrue}`);
  }
}
