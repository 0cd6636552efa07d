import { currentGpu, readBack, readBackNow, type Row, sleep } from '../../core/index.ts';
import { BATCH, Studio } from './studio.ts';
import { thumbnailOf } from './thumbnail.ts';

/** In milliseconds: how long one task may upload, and how often to look whether the GPU has compiled a program. */
const PAUSE = 10;

/** Makes the rows' pictures, a few at a time and only those that are asked for. */
export class Pictures {
  private readonly made = new Map<string, HTMLCanvasElement>();
  private isWorking = false;

  /** `wanted` gives the rows whose pictures should be there now. */
  constructor(
    private readonly wanted: () => Row[],
    private readonly onMade: () => void,
  ) {}

  get({ key }: Row): HTMLCanvasElement | undefined {
    return this.made.get(key);
  }

  keepOnly(rows: Row[]): void {
    const keys = new Set(rows.map(({ key }) => key));
    for (const key of this.made.keys()) if (!keys.has(key)) this.made.delete(key);
  }

  /** Makes what is wanted, without ever waiting for the GPU. */
  async catchUp(): Promise<void> {
    const gpu = !this.isWorking && this.missing(this.wanted()).length && currentGpu();
    if (!gpu) return;
    const studio = new Studio(gpu);
    this.isWorking = true;
    try {
      for (let rows; (rows = this.missing(this.wanted()).slice(0, BATCH)).length;) {
        for (const { sample } of rows) {
          const list = studio.stage(sample);
          while (currentGpu() === gpu && !list.prepare(performance.now() + PAUSE)) await sleep(PAUSE);
          if (currentGpu() !== gpu) return;
          studio.draw();
        }
        const drawings = await readBack(studio.collect());
        // A context that has been lost gives empty ones. The scene is built again when it is back.
        if (currentGpu() !== gpu) return;
        this.add(rows, drawings);
      }
    } finally {
      this.isWorking = false;
      if (currentGpu() === gpu) studio.release();
    }
  }

  /** Printing waits for nothing. */
  makeNow(all: Row[]): void {
    const missing = this.missing(all);
    const gpu = missing.length && currentGpu();
    if (!gpu) return;
    const studio = new Studio(gpu);
    while (missing.length) {
      const rows = missing.splice(0, BATCH);
      for (const { sample } of rows) {
        studio.stage(sample);
        studio.draw();
      }
      this.add(rows, readBackNow(studio.collect()));
    }
    studio.release();
  }

  private missing(rows: Row[]): Row[] {
    return rows.filter((row) => !this.get(row));
  }

  private add(rows: Row[], drawings: Uint32Array[]): void {
    rows.forEach(({ key }, at) => this.made.set(key, thumbnailOf(drawings[at])));
    this.onMade();
  }
}
