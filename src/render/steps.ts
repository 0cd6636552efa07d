import type { Pass } from '../effect/effect.ts';
import { Output } from '../gl/interface.ts';
import type { SceneNode } from '../scene/node.ts';
import type { DrawList } from './draw-list.ts';
import { type Draw, DrawMaker } from './draws.ts';
import type { Item } from '../scene/items.ts';
import { blended, hasHook, type Stage } from './plan.ts';
import { screenShaders } from './program-source.ts';
import { screenDraw } from './screen.ts';
import { statesFor } from './state.ts';
import { pictureCopy } from './targets.ts';

/** A run of draws. */
export interface Step {
  pass: Pass;
  draws: Draw[];
  owner?: SceneNode;
  /** The one output that it is for, if not both the picture and the pointer. */
  only?: Output;
  /** Whether the draws go back to front. */
  sorted?: boolean;
  /** What to draw first, to find the nearest surface. The step that follows may use the result too. */
  layer?: Layer;
}

export interface Layer {
  draws: Draw[];
  /** Whether surfaces overlap. */
  layered: boolean;
  /** Whether they can differ in colour even when the pass itself is flat: always, or while these nodes are lit. */
  varied: boolean;
  hoverNodes: SceneNode[];
}

/** Finds the nearest surface for a screen pass, which has no meshes of its own to do it with. */
const LAYER_PASS: Pass = { alphaRange: [0, Infinity] };

const DEPTH_PASS: Pass = { colorWrite: false };

const isSimple = ({ part, effects }: Item) =>
  part.geometry.convex && !effects.some((node) => hasHook(node, 'vertex') || node.effect!.opens);

/** Turns planned stages into the steps that a frame replays. */
export class StepMaker {
  readonly steps: Step[] = [];
  private readonly list: DrawList;
  private readonly maker: DrawMaker;

  constructor(list: DrawList) {
    this.list = list;
    this.maker = new DrawMaker(list);
  }

  add({ passes, items, owner }: Stage, isLast: boolean): void {
    const { maker } = this;
    if (passes === blended) return this.addBlended(items);
    const layered = items.length > 1 || !items.every(isSimple);
    // Where nothing follows, the depth buffer is free to find the nearest surface, which is much quicker.
    const byDepth = isLast && passes === owner?.effect!.surface && passes.every(({ nearest }) => nearest);
    for (const pass of byDepth ? [DEPTH_PASS, ...passes] : []) {
      if (pass === DEPTH_PASS ? !layered : pass.colorWrite === false) continue;
      this.steps.push({ pass, owner, only: Output.color, draws: maker.make(items, { pass, owner, layered, byDepth }) });
    }

    let layer: Layer | undefined;
    for (const pass of byDepth ? passes.filter(({ pick }) => pick) : passes) {
      const job = { pass, owner, layered: layered && !!pass.nearest };
      const step: Step = { pass, owner, draws: pass.screen ? [this.screenPass(pass, owner!)] : maker.make(items, job) };
      if (byDepth) step.only = Output.id;
      if (pass.nearest || pass.readsLayer) {
        const nodes = [...new Set(items.flatMap(({ effects }) => effects))];
        const tinting = nodes.filter((node) => hasHook(node, 'glow') || hasHook(node, 'alpha'));
        step.layer = layer ??= {
          draws: pass.screen ? maker.make(items, { pass: LAYER_PASS, layered: false }) : step.draws,
          layered: job.layered,
          varied:
            items.some((item) => item.translucent || item.hasHoles) ||
            tinting.some(({ effect }) => effect!.hover !== 'only'),
          hoverNodes: tinting,
        };
      }
      this.steps.push(step);
    }
  }

  /** Neighbours blend in element order. Only the parts of one model are sorted. */
  private addBlended(items: Item[]): void {
    const { maker } = this;
    const job = { pass: blended[0], layered: false };
    let unsorted: Item[] = [];
    const flush = () => {
      if (unsorted.length) this.steps.push({ pass: job.pass, draws: maker.make(unsorted, job) });
      unsorted = [];
    };
    for (let start = 0, end = 0; start < items.length; start = end) {
      while (items[end]?.placement === items[start].placement) end++;
      if (end - start === 1) {
        unsorted.push(items[start]);
      } else {
        flush();
        this.steps.push({ pass: job.pass, draws: maker.make(items.slice(start, end), job, true), sorted: true });
      }
    }
    flush();
  }

  private screenPass(pass: Pass, owner: SceneNode): Draw {
    const { gpu, store } = this.list;
    const recipe = { effects: [], pass: { name: pass.name!, effect: owner.effect! }, defines: [] };
    const record = store.allocate(2);
    store.write(record + 1, owner.address, 0, 0, 0);
    const picture = pass.screen === 'reads' ? pictureCopy(gpu).textures[0] : undefined;
    const draw = screenDraw(gpu, this.list.useProgram(recipe, screenShaders), [record, 0, 0, 0], picture);
    return { ...draw, states: statesFor(pass, 'none', false, false) };
  }
}
