import type { Draw } from '../gl/gpu.ts';
import { clearBox, emptyBox, middle, side } from '../math/box.ts';
import { clamp } from '../math/numbers.ts';
import { includeItem, type Item } from '../scene/item.ts';
import type { Scene } from '../scene/scene.ts';
import { cached } from '../util/cached.ts';
import { type DrawMaker, drawsBothSides } from './draws.ts';
import type { Job } from './recipes.ts';
import type { PassGroup, RenderPass } from './render-pass.ts';
import { Scratch } from './scratch.ts';

/** Something to blend: one item in a job, or items that have passes of their own. */
export type Blended = { items: Item[]; job: Job; passes?: undefined } | { items: Item[]; passes: RenderPass[] };

interface Sorted {
  what: Blended;
  /** Its place in element order, which decides a tie. */
  order: number;
  center: number[];
  /** Of things that share a middle, the thicker is around the thinner, and so in front. */
  lead: number;
  depth: number;
}

/** With more draws than this, the order is kept only between slabs of depth, and not within each. */
const MOST_DRAWS = 40;
const MOST_SLABS = 8;

const farthestFirst = (a: Sorted, b: Sorted) => b.depth - a.depth || a.order - b.order;
const box = emptyBox();

/** Draws translucent things from back to front, in as few draws as that order allows. */
export class TranslucentGroup implements PassGroup {
  readonly name = 'translucent';
  passes: RenderPass[] = [];
  private readonly scene: Scene;
  private readonly maker: DrawMaker;
  private readonly sorted: Sorted[];
  private revision = -1;
  private readonly tables: Scratch;

  constructor(scene: Scene, maker: DrawMaker, all: Blended[]) {
    this.scene = scene;
    this.maker = maker;
    this.tables = new Scratch(maker.records.store);
    this.sorted = all.map((what, order) => ({ what, order, center: [0, 0, 0], lead: 0, depth: 0 }));
    this.makePasses();
  }

  update(): void {
    const { sorted, scene } = this;
    if (sorted.length < 2) return;
    const hasMoved = this.revision !== (this.revision = scene.revision);
    let inOrder = true;
    for (let at = 0; at < sorted.length; at++) {
      const entry = sorted[at];
      if (hasMoved) locate(entry);
      entry.depth = scene.camera.depthOf(entry.center[0], entry.center[1], entry.center[2]) - entry.lead;
      inOrder &&= !at || farthestFirst(sorted[at - 1], entry) < 0;
    }
    if (inOrder) return;
    sorted.sort(farthestFirst);
    this.makePasses();
  }

  private makePasses(): void {
    const passes: RenderPass[] = (this.passes = []);
    this.tables.reset();
    for (const run of this.findRuns()) {
      const [what] = run;
      if (what.passes) {
        passes.push(...what.passes);
        continue;
      }
      const { pass } = what.job;
      const draws: Draw[] = this.maker.batch(
        run.map(({ items }) => items[0]),
        what.job,
        this.tables.allocate,
      );
      if (passes.at(-1)?.state === pass) passes.at(-1)!.draws.push(...draws);
      else passes.push({ name: this.name, state: pass, draws, serves: pass.pick ? 'both' : 'picture' });
    }
  }

  /** Lists of things that one draw serves. */
  private findRuns(): Blended[][] {
    const { sorted, maker } = this;
    const runs: Blended[][] = [];
    const kinds = new Set<number>();
    for (const { what } of sorted) {
      if (!what.passes) kinds.add(maker.kindOf(what.items[0]));
      if (runs.length && this.continues(runs.at(-1)!.at(-1)!, what)) runs.at(-1)!.push(what);
      else runs.push([what]);
    }
    if (runs.length <= MOST_DRAWS) return runs;

    const size = Math.ceil(sorted.length / clamp(Math.floor(MOST_DRAWS / 2 / kinds.size), 1, MOST_SLABS));
    runs.length = 0;
    let open = new Map<object, Blended[][]>();
    sorted.forEach(({ what }, at) => {
      if (at % size === 0) open = new Map();
      const run = what.passes ? [] : (cached(open, what.job, () => [])[maker.kindOf(what.items[0])] ??= []);
      if (run.push(what) === 1) runs.push(run);
    });
    return runs;
  }

  /** Whether one draw would put these two in this order. A merged geometry draws its members as they lie in it. */
  private continues(before: Blended, next: Blended): boolean {
    if (before.passes || next.passes || before.job !== next.job) return false;
    const [[a], [b]] = [before.items, next.items];
    if (this.maker.kindOf(a) !== this.maker.kindOf(b) || drawsBothSides(b, next.job)) return false;
    return !b.part.merged || (a.placement === b.placement && a.part.slot! + 1 === b.part.slot);
  }
}

function locate(entry: Sorted): void {
  clearBox(box);
  for (const item of entry.what.items) includeItem(box, item);
  for (let axis = 0; axis < 3; axis++) entry.center[axis] = middle(box, axis) || 0;
  entry.lead = Math.max(Math.min(side(box, 0), side(box, 1), side(box, 2)), 0) / 200;
}
