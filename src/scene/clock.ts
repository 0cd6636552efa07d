/** The scene's clock. It runs only from one frame to the next, so an unseen scene takes up where it left off. */
export class Clock {
  /** In seconds. */
  time = 0;
  /** How far the last frame moved it. */
  step = 0;
  /** Real time, in seconds, on which eases run. */
  now = 0;
  /** Real time since the last frame; 0 after a rest. */
  realStep = 0;
  held = false;
  running = false;
  private continuing = false;

  tick(now: number, heldAt: number | null, stopped: boolean): void {
    const before = this.time;
    this.realStep = this.continuing ? Math.max(now - this.now, 0) : 0;
    this.now = now;
    this.held = heldAt !== null;
    const wasRunning = this.running;
    this.running = !this.held && !stopped;
    this.time = heldAt ?? before + (wasRunning && this.running ? this.realStep : 0);
    this.step = this.time - before;
    this.continuing = true;
  }

  /** No frame follows at once. */
  rest(): void {
    this.continuing = false;
  }
}
