import { type LiveScene, type Plugin, type Readback, readBack, readBackNow, sleep } from '../../core/index.ts';

/** Asks the GPU about all of a scene's labels at once: after a frame, one batch at a time, and only so often. */
export class GpuQueries<Query extends object> implements Plugin {
  private readonly due = new Set<Query>();
  private readonly answered = new WeakSet<Query>();
  private batch: Query[] = [];
  private isBusy = false;
  private nextBatchAt = 0;

  /** `pause` is the least time between batches, in milliseconds. */
  constructor(
    private readonly scene: LiveScene,
    private readonly answer: (scene: LiveScene, queries: Query[]) => Readback<void>,
    private readonly pause: number,
  ) {}

  /** In a scene that never stops, only the first answer to each query is waited for. */
  get waiting(): boolean {
    const { animated, clock, driver } = this.scene;
    const neverStops = (animated && clock.running) || driver.views;
    return [...this.due, ...this.batch].some((each) => !this.answered.has(each) || !neverStops);
  }

  ask(query: Query): void {
    this.due.add(query);
    if (!this.isBusy) void this.work();
  }

  flush(): void {
    const batch = [...this.due];
    this.due.clear();
    if (batch.length) readBackNow(this.answer(this.scene, batch));
    for (const query of batch) this.answered.add(query);
  }

  private async work(): Promise<void> {
    const { scene, due } = this;
    this.isBusy = true;
    while (due.size) {
      await sleep(this.nextBatchAt - performance.now());
      this.batch = [...due];
      due.clear();
      if (this.batch.length) await readBack(this.answer(scene, this.batch)).catch(reportError);
      for (const query of this.batch.splice(0)) this.answered.add(query);
      this.nextBatchAt = performance.now() + this.pause;
      scene.recheck();
    }
    this.isBusy = false;
  }
}
