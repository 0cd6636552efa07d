/**
 * Gives a function that waits for a job's turn, and resolves to one that ends it. Jobs start in order, as long as the
 * weights of those under way fit the capacity. One that is too heavy for that runs alone.
 */
export function createSemaphore(capacity: number) {
  const waiting: { weight: number; start(): void }[] = [];
  let load = 0;

  function advance(): void {
    while (waiting.length && (!load || load + waiting[0].weight <= capacity)) {
      load += waiting[0].weight;
      waiting.shift()!.start();
    }
  }

  return (weight = 1) =>
    new Promise<() => void>((resolve) => {
      const release = () => {
        load -= weight;
        // Releasing twice is harmless.
        weight = 0;
        advance();
      };
      waiting.push({ weight, start: () => resolve(release) });
      advance();
    });
}
