import { usesStencil } from '../effect/passes.ts';
import type { Item } from '../scene/item.ts';
import type { Scene } from '../scene/scene.ts';
import { cached } from '../util/cached.ts';
import type { BuiltInEffect, MaterialJob } from './built-in-effect.ts';
import { declaredPasses } from './declared-passes.ts';
import type { DrawMaker } from './draws.ts';
import { NearestGroup } from './nearest-group.ts';
import { GHOSTS, isPlainlySolid, normalPassesOf } from './normal-passes.ts';
import { type Entry, putInOrder } from './order.ts';
import { type Job, materialOwnerOf } from './program-key.ts';
import type { RenderHooks } from './render-hooks.ts';
import type { Plan, RenderPass } from './render-pass.ts';
import { type Blended, TranslucentGroup } from './translucent.ts';

export const CLEAR_STENCIL: RenderPass = {
  name: 'clear stencil',
  draws: [],
  state: {},
  clear: { stencil: 0 },
  serves: 'both',
};

/** Lays out a frame. What is translucent waits until the end, or until a screen pass needs it. */
class Planner {
  /** Each makes its passes later, since items may still join it. */
  readonly steps: (() => Plan)[] = [];
  /** The last step, if further solid items can join it. */
  private solid?: { job: Job; items: Item[] };
  // What is deferred until the opaque passes are over.
  private waiting: (Blended | { blended(): Blended })[] = [];
  private groups: NearestGroup[] = [];
  private lateSteps: (() => Plan)[] = [];
  /** Ghosted parts that have the same `fade` are one layer. */
  private ghosts: Record<number, NearestGroup> = {};

  constructor(
    private readonly scene: Scene,
    private readonly maker: DrawMaker,
    private readonly plugins: readonly RenderHooks[],
  ) {}

  add(entry: Entry): void {
    if (!entry.owner) return this.addNormal(entry.items);
    const { maker, scene } = this;
    const { owner, items, innermost, isFirst } = entry;
    if (isFirst && usesStencil(owner.effect!)) this.addStep(() => [CLEAR_STENCIL]);
    const effect: BuiltInEffect = owner.effect!;
    const plan = entry.passes.length && effect.plan;
    const passes = entry.passes.filter(({ screen }) => screen || innermost.length);
    if (!plan && !passes.length) return;
    if (passes.some(({ screen }) => screen)) this.addWaiting(false);
    const step = () =>
      plan ? plan({ maker, scene, owner, covered: items, innermost }) : declaredPasses(maker, passes, innermost, owner);
    if (effect.drawsAfterTranslucent) return void this.lateSteps.push(step);
    for (const group of this.groups) group.isFollowed = true;
    this.addStep(step);
  }

  /** `isFinal` says that nothing comes after. */
  addWaiting(isFinal: boolean): void {
    this.addTranslucent(isFinal && !this.lateSteps.length);
    for (const step of this.lateSteps.splice(0)) this.addStep(step);
  }

  private addTranslucent(isFinal: boolean): void {
    const { scene, maker, waiting, groups } = this;
    if (!waiting.length) return;
    if (isFinal && waiting.length === 1 && groups.length) groups[0].isLast = true;
    const blended = () => waiting.map((each) => ('blended' in each ? each.blended() : each));
    const refined = () => this.plugins.reduce((all, each) => each.planTranslucent?.(all, maker) ?? all, blended());
    const tiering = this.plugins.find((each) => each.tiering)?.tiering;
    this.addStep(() => [new TranslucentGroup(scene, maker, refined(), tiering)]);
    [this.waiting, this.groups, this.ghosts] = [[], [], {}];
  }

  private addStep(step: () => Plan): void {
    this.steps.push(step);
    this.solid = undefined;
  }

  private addNormal(items: Item[]): void {
    let placement: Item['placement'] | undefined;
    // Within one model, an item may join any earlier ones that have the same job.
    const open = new Map<object, Item[]>();
    for (const item of items) {
      if (placement !== item.placement && open.size) open.clear();
      placement = item.placement;
      if (item.listedPresence === 'ghost') {
        (this.ghosts[item.style!.fade] ??= this.addGroup(new NearestGroup(this.maker, GHOSTS))).items.push(item);
        continue;
      }
      const owner = materialOwnerOf(item);
      const own = owner && (owner.effect as BuiltInEffect).material!.jobOf(item, owner);
      if (own?.isTranslucent && own.passes) {
        cached(open, own, () => this.blendedItems(own)).push(item);
        continue;
      }
      const passes = own ? { [own.isTranslucent ? 'blended' : 'solid']: own } : normalPassesOf(item);
      const { solid, blended } = passes;
      if (blended?.pass.nearest) {
        cached(open, passes, () => this.addGroup(new NearestGroup(this.maker, passes)).items).push(item);
        continue;
      }
      if (blended) this.waiting.push({ items: [item], job: blended });
      if (solid) (open.get(solid) ?? cached(open, solid, () => this.solidItems(solid))).push(item);
    }
  }

  /** One model's parts go through a material's passes together. */
  private blendedItems(job: MaterialJob): Item[] {
    const items: Item[] = [];
    this.waiting.push({ blended: () => ({ items, passes: job.passes!(this.maker, items) }) });
    return items;
  }

  private solidItems(job: Job & Partial<MaterialJob>): Item[] {
    if (this.solid?.job === job) return this.solid.items;
    const items: Item[] = [];
    const { maker } = this;
    const planner = isPlainlySolid(job) ? this.plugins.find((each) => 'planOpaque' in each) : undefined;
    this.addStep(
      () =>
        job.passes?.(maker, items) ??
        planner?.planOpaque!(items, job.pass, maker) ??
        declaredPasses(maker, [job.pass], items),
    );
    this.solid = { job, items };
    return items;
  }

  private addGroup(group: NearestGroup): NearestGroup {
    this.waiting.push(group);
    this.groups.push(group);
    if (group.passes.solid) this.addStep(() => group.inPlace());
    return group;
  }
}

export function planFrame(scene: Scene, maker: DrawMaker, plugins: readonly RenderHooks[]): Plan {
  const planner = new Planner(scene, maker, plugins);
  for (const entry of putInOrder(maker.records.items, scene.effects)) planner.add(entry);
  planner.addWaiting(true);
  return planner.steps.flatMap((step) => step());
}
