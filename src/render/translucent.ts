import { type Box, clearBox, emptyBox, middle, side } from '../math/box.ts';
import { includeItem, type Item } from '../scene/item.ts';
import type { Scene } from '../scene/scene.ts';
import { cached } from '../util/cached.ts';
import { type DrawMaker, drawsBothSides } from './draws.ts';
import type { Job } from './program-key.ts';
import type { PassGroup, RenderPass } from './render-pass.ts';
import { Scratch } from './scratch.ts';

/** Things that have the same such function and are neighbours in the order are a run. It makes the passes of one of their runs. */
export type JointPasses = (runs: Item[][], run: number, allocate?: (texels: number) => number) => RenderPass[];

/** Something to blend: one item in a job, or items that have passes of their own. */
export type Blended =
  { items: Item[]; job: Job; passes?: undefined } | { items: Item[]; passes: RenderPass[] | JointPasses };

export interface Sorted {
  what: Blended;
  /** Its place in element order, which decides a tie. */
  order: number;
  box: Box;
  /** A depth bias. Of things that share a centre, the thicker encloses the thinner, and so is in front. */
  lead: number;
  depth: number;
}

/** With more draws than this, the order is kept only between tiers, and not within each. */
export const MOST_DRAWS = 40;

/** Finds a truer order than centres give, and deals many things into tiers. It is fetched on demand. */
export interface Tiering {
  /** The line of sight to sort along, and then whatever else the tiers depend on. */
  viewOf(count: number): number[];
  /** Puts each thing after those that it covers. A shell may come twice, for its far and its near side. */
  reorder(sorted: Sorted[], view: number[]): Sorted[];
  /** From back to front. */
  split(sorted: Sorted[], view: number[], maker: DrawMaker): Sorted[][];
}

/** The share of its thickness by which a thing comes forward: enough to settle a tie, and no more. */
const BIAS = 1 / 200;

const itemsOf = (run: Blended[]) => run.map(({ items }) => items[0]);

const farthestFirst = (a: Sorted, b: Sorted) => b.depth - a.depth || a.order - b.order;

/** Draws translucent things from back to front, in as few draws as that order allows. */
export class TranslucentGroup implements PassGroup {
  readonly name = 'translucent';
  passes: RenderPass[] = [];
  /** Whether it has several things, whose centres may not tell their order. */
  readonly needsTiering: boolean;
  private readonly sorted: Sorted[];
  /** As they are drawn. */
  private ordered: Sorted[];
  private isTiered = false;
  // What they were last sorted for.
  private revision = -1;
  private view?: number[];
  private readonly tables: Scratch;

  constructor(
    private readonly scene: Scene,
    private readonly maker: DrawMaker,
    all: Blended[],
    private readonly tiering?: Tiering,
  ) {
    this.needsTiering = all.length > 1;
    this.tables = new Scratch(maker.records.dataTexture);
    this.sorted = all.map((what, order) => ({ what, order, box: emptyBox(), lead: 0, depth: 0 }));
    this.ordered = [...this.sorted];
    this.makePasses();
  }

  update(): void {
    const { sorted, scene } = this;
    if (sorted.length < 2) return;
    const hasMoved = this.revision !== scene.revision;
    this.revision = scene.revision;
    const view = this.tiering?.viewOf(sorted.length) ?? [...scene.camera.forward];
    if (!hasMoved && view.every((value, at) => value === this.view![at])) return;
    this.view = view;
    const [x, y, z] = view;
    for (const entry of sorted) {
      if (hasMoved) locate(entry);
      const { box, lead } = entry;
      entry.depth = (middle(box, 0) * x + middle(box, 1) * y + middle(box, 2) * z || 0) - lead;
    }
    const before = this.ordered;
    sorted.sort(farthestFirst);
    const ordered = (this.ordered = [...(this.tiering?.reorder(sorted, view) ?? sorted)]);
    const isSame = ordered.length === before.length && ordered.every(({ order }, at) => order === before[at].order);
    if (this.isTiered || !isSame) this.makePasses();
  }

  private makePasses(): void {
    const passes: RenderPass[] = (this.passes = []);
    this.tables.reset();
    const runs = this.findRuns();
    for (const run of runs) {
      const [what] = run;
      if (typeof what.passes === 'function') {
        const alike = runs.filter(([other]) => other.passes === what.passes);
        passes.push(...what.passes(alike.map(itemsOf), alike.indexOf(run), this.tables.allocate));
        continue;
      }
      if (what.passes) {
        passes.push(...what.passes);
        continue;
      }
      const { pass } = what.job;
      const draws = this.maker.batch(itemsOf(run), what.job, this.tables.allocate);
      if (passes.at(-1)?.state === pass) passes.at(-1)!.draws.push(...draws);
      else passes.push({ name: this.name, state: pass, draws, serves: pass.pick ? 'both' : 'picture' });
    }
  }

  /** Splits the order into runs, each of which is one draw. */
  private findRuns(): Blended[][] {
    const { ordered: sorted, maker, view } = this;
    const runs: Blended[][] = [];
    for (const { what } of sorted) {
      if (runs.length && this.continues(runs.at(-1)!.at(-1)!, what)) runs.at(-1)!.push(what);
      else if (runs.push([what]) > MOST_DRAWS) break;
    }
    this.isTiered = runs.length > MOST_DRAWS;
    if (!this.isTiered) return runs;

    runs.length = 0;
    for (const tier of (view && this.tiering?.split(sorted, view, maker)) ?? [sorted]) {
      const open = new Map<object, Blended[][]>();
      for (const { what } of tier) {
        const kind = what.passes ? 0 : maker.kindOf(what.items[0]);
        const run = (cached(open, what.passes ?? what.job, () => [])[kind] ??= []);
        if (run.push(what) === 1) runs.push(run);
      }
    }
    return runs;
  }

  /** Whether one draw would put these two in this order. A merged geometry draws its members as they lie in it. */
  private continues(before: Blended, next: Blended): boolean {
    if (before.passes || next.passes) return before.passes === next.passes;
    if (before.job !== next.job) return false;
    const [[a], [b]] = [before.items, next.items];
    if (this.maker.kindOf(a) !== this.maker.kindOf(b) || drawsBothSides(b, next.job)) return false;
    return !b.part.merged || (!b.part.copies && a.placement === b.placement && a.part.slot! + 1 === b.part.slot);
  }
}

function locate(entry: Sorted): void {
  const box = clearBox(entry.box);
  for (const item of entry.what.items) includeItem(box, item);
  entry.lead = Math.max(Math.min(side(box, 0), side(box, 1), side(box, 2)), 0) * BIAS;
}
