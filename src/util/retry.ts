// The one policy for asking again for what could not be fetched: scripts, decoders and files.

/** Milliseconds from the first, second and third failure to the next attempt. */
const DELAYS = [2000, 8000, 30_000];
/** A page that changes on every frame must not ask for ever. */
const MAX_ATTEMPTS = 10;

/** Calls `attempt` again after a failure: after a growing delay, when the browser comes back online, or on request. */
export class Retry {
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly attempt: () => void) {}

  /** An attempt has failed. Unless the cause `mayPass` by itself, only a new connection brings another. */
  failed(mayPass = true): void {
    this.cancel();
    const delay = DELAYS[this.failures++];
    if (delay && mayPass) this.timer = setTimeout(this.now, delay);
    addEventListener('online', this.now);
  }

  readonly now = (): void => {
    this.cancel();
    if (this.failures < MAX_ATTEMPTS) this.attempt();
  };

  /** Drops the planned attempt. */
  cancel(): void {
    clearTimeout(this.timer);
    removeEventListener('online', this.now);
  }
}

/**
 * A request may neither fail nor answer. This makes another beside it, after a wait that grows with each `attempt`, and
 * the first to end decides. The build copies it into the scripts as text, so it can use nothing from outside itself.
 */
export function raceIfStalled<T>(request: () => Promise<T>, attempt = 1): Promise<T> {
  /** In milliseconds. It is longer than the first delay after a failure, since the request may only be slow. */
  const STALL_TIME = 5000;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => raceIfStalled(request, attempt + 1).then(resolve, reject), STALL_TIME * attempt);
    void request()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
