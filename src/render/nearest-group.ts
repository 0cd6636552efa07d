import type { Pass } from '../effect/effect.ts';
import type { Item } from '../scene/item.ts';
import { canOverlap, declaredPasses } from './declared-passes.ts';
import type { DrawMaker } from './draws.ts';
import type { Job } from './program-key.ts';
import { GHOSTS, type NormalPasses } from './normal-passes.ts';
import { Output, type RenderPass } from './render-pass.ts';
import type { Blended } from './translucent.ts';

const DEPTH_ONLY: Pass = { colorWrite: false };
const OVER: Pass = { blend: 'over', depthWrite: false };

/** Translucent items of which only the nearest surface shows: a faded mesh, or all of a scene's ghosts. */
export class NearestGroup {
  readonly items: Item[] = [];
  /** Whether an effect's own pass comes between its place and its blending, and whether nothing comes after that. */
  isFollowed = false;
  isLast = false;

  constructor(
    private readonly maker: DrawMaker,
    readonly passes: NormalPasses,
  ) {}

  /** Where nothing follows, the depth buffer is free to find the nearest surface, which is much quicker. */
  private get goesByDepth(): boolean {
    return this.isLast && !(this.isFollowed && this.passes.solid);
  }

  /** What is drawn where its element stands. */
  inPlace(): RenderPass[] {
    const { solid, picked } = this.passes;
    return [...this.passesOf(picked, 'pointer'), ...(this.goesByDepth ? [] : this.passesOf(solid))];
  }

  blended(): Blended {
    const passes = this.blendedPasses();
    if (this.passes === GHOSTS) {
      const { draws } = passes.at(-1)!;
      passes.push({ name: 'pick ghosts', state: {}, draws, serves: 'pointer', when: ({ ghosts }) => !!ghosts });
    }
    return { items: this.items, passes };
  }

  private blendedPasses(): RenderPass[] {
    const { items, maker } = this;
    const { blended } = this.passes;
    if (!this.goesByDepth) return this.passesOf(blended);
    const { cull, pick } = blended!.pass;
    const draws = maker.meshes(items, { pass: { cull } });
    const layered = canOverlap(items);
    const passes: RenderPass[] = pick ? this.passesOf(blended, 'pointer') : [];
    if (layered) passes.push({ name: 'nearest by depth', state: DEPTH_ONLY, output: Output.depth, draws });
    passes.push({ name: 'translucent', state: OVER, draws, nearest: layered ? 'once' : undefined });
    return passes;
  }

  private passesOf(job?: Job, serves?: RenderPass['serves']): RenderPass[] {
    const passes = job ? declaredPasses(this.maker, [job.pass], this.items) : [];
    return serves ? passes.map((pass) => ({ ...pass, serves })) : passes;
  }
}
