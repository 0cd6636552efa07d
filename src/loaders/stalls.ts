/** Downloads have stalled once no byte of any has come for this long. One alone may only be waiting for a connection. */
export const STALL_SECONDS = 10;

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setTimeout>;

/** Starts the wait again. */
export function resetStallTimer(): void {
  clearTimeout(timer);
  if (listeners.size) timer = setTimeout(() => listeners.forEach((listener) => listener()), STALL_SECONDS * 1000);
}

/** Calls `listener` once if downloads stall. Gives a function that ends the watch. */
export function watchForStall(listener: () => void): () => void {
  const once = () => listeners.delete(once) && listener();
  listeners.add(once);
  resetStallTimer();
  return () => {
    listeners.delete(once);
    resetStallTimer();
  };
}
