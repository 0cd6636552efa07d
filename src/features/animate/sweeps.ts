import {
  clamp,
  DryRun,
  emptyExtent,
  enclose,
  type LiveScene,
  type Placement,
  type Plugin,
  type SceneNode,
  type Sweep,
} from '../../core/index.ts';

/** The values that one attribute of a node goes through. */
interface SweptAttribute {
  node: SceneNode;
  name: string;
  valueAt(progress: number): unknown;
}

const MOST_SAMPLES = 48;
/** A scene of many parts gets fewer samples, so that all of them together place about this many. */
const EFFORT = 30_000;
/** Its multiples spread evenly over 0 to 1, so no two sweeps keep in step. */
const GOLDEN = 0.618034;

/** The first sweep goes evenly. The others jump about, and often to their ends, to meet it in many ways. */
const progressOf = (sweep: number, sample: number, samples: number) =>
  sweep && sample % samples ? clamp(((sample * ((sweep * GOLDEN) % 1)) % 1) * 1.5 - 0.25, 0, 1) : sample / samples;

/** Has the automatic camera leave room for all that declared animations will do, so that it holds still. */
export class Sweeps implements Plugin {
  private readonly sweeps = new Map<object, SweptAttribute>();
  private watched: SceneNode[] = [];
  private isStale = false;

  constructor(private readonly scene: LiveScene) {}

  /** Sets or, with nothing, ends the sweep that `key` stands for. */
  sweep(key: object, sweep?: SweptAttribute): void {
    if (sweep) this.sweeps.set(key, sweep);
    else if (!this.sweeps.delete(key)) return;
    this.isStale = true;
  }

  rebuilt(): void {
    this.isStale ||= !!this.scene.framing.sweep || this.sweeps.size > 0;
  }

  /** This comes before the sweeps have their turn, so whatever has changed by now was changed by the page. */
  update(): void {
    for (let at = 0; at < this.watched.length; at++) this.isStale ||= this.watched[at].isChanged;
  }

  placed(): void {
    if (!this.isStale) return;
    const { framing, placements, clock } = this.scene;
    this.isStale = false;
    this.watched = [];
    framing.allowFor(this.sweeps.size ? this.rehearse([...this.sweeps.values()]) : undefined, placements, clock.now);
  }

  private rehearse(sweeps: SweptAttribute[]): Sweep {
    const dryRun = new DryRun(this.scene, new Set(sweeps.map(({ node }) => node)));
    const samples = clamp(Math.floor(EFFORT / dryRun.itemCount), 2, MOST_SAMPLES);
    const extents = Array.from({ length: samples + 1 }, (_, sample) => {
      sweeps.forEach((sweep, at) => dryRun.set(sweep.node, sweep.name, sweep.valueAt(progressOf(at, sample, samples))));
      return dryRun.measure();
    });
    this.watched = [...dryRun.watched];
    return {
      extent: enclose(emptyExtent(), extents),
      covers: (extent) => dryRun.placements.has(extent as Placement),
    };
  }
}
