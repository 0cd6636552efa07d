import { cached } from '../cached.ts';
import type { Effect, Pass } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { Gpu } from '../gl/gpu.ts';
import { Output } from '../gl/interface.ts';
import type { Program } from '../gl/programs.ts';
import type { Store } from '../gl/store.ts';
import type { Layout } from '../model/layout.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';
import { type Draw, DrawMaker } from './draws.ts';
import { collectItems, type Item } from './items.ts';
import { blended, hasHook, planStages, type Stage } from './plan.ts';
import { type Recipe, screenShaders, type ShaderPair } from './program-source.ts';
import { PLACEMENT_TEXELS, writePlacement } from './records.ts';
import { screenDraw } from './screen.ts';
import { statesFor } from './state.ts';
import { pictureCopy, TARGETS } from './targets.ts';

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

/** Why an effect's GLSL does not compile. Such an effect is left out, and its meshes draw without it. */
export const shaderErrors = new WeakMap<Effect, string>();

/** Finds the nearest surface for a screen pass, which has no meshes of its own to do it with. */
const LAYER_PASS: Pass = { alphaRange: [0, Infinity] };

const DEPTH_PASS: Pass = { colorWrite: false };

const isSimple = ({ part, effects }: Item) =>
  part.geometry.convex && !effects.some((node) => hasHook(node, 'vertex') || node.effect!.opens);

/** Everything that a scene draws, in order. It is built when the structure changes and only replayed otherwise. */
export class DrawList {
  readonly gpu: Gpu;
  readonly store: Store;
  readonly items: Item[];
  /** The nodes whose effects are drawn. */
  readonly effects: SceneNode[] = [];
  readonly steps: Step[] = [];
  /** Where in the store each covered item's hover weight goes. */
  readonly hoverSlots = new Map<SceneNode, { item: Item; float: number }[]>();
  /** Which items have their records where, in rising order. The id pass writes a record's address. */
  readonly records: { first: number; size: number; items: Item[] }[] = [];
  readonly programs = new Map<Program, Recipe>();
  private readonly acquired: Program[] = [];
  private readonly owners = new Set<object>();

  constructor(gpu: Gpu, store: Store, nodes: SceneNode[], placements: Placement[], shading: string) {
    this.gpu = gpu;
    this.store = store;
    store.reset();
    this.hold(TARGETS);

    let hiddenUntil = 0;
    for (const node of nodes) {
      // A hidden element keeps what it has uploaded, so that showing it again costs nothing.
      for (const { value } of node.assets) if (value) this.hold(value);
      if (node.hidden) hiddenUntil = Math.max(hiddenUntil, node.end);
      const works = node.effect && node.index >= hiddenUntil && !shaderErrors.has(node.effect);
      node.address = works ? store.allocate(codeOf(node.effect!).texels || 1) : 0;
      node.coveredBox = undefined;
      if (works) this.effects.push(node);
    }
    this.storePlacements(placements);
    this.items = collectItems(nodes, shading, (node) => node.address > 0);
    const maker = new DrawMaker(this);
    const stages = planStages(this.items, this.effects);
    for (const stage of stages) this.addStage(stage, maker, stage === stages.at(-1));
  }

  /** Keeps an owner's GPU objects for as long as this list. */
  hold = <T extends object>(owner: T): T => {
    if (!this.owners.has(owner)) this.gpu.resources.retain(owner);
    this.owners.add(owner);
    return owner;
  };

  useProgram(recipe: Recipe, shaders: (recipe: Recipe, maxVaryings: number) => ShaderPair): Program {
    const program = this.gpu.programs.acquire(...shaders(recipe, this.gpu.maxVaryings));
    this.acquired.push(program);
    this.programs.set(program, recipe);
    return program;
  }

  itemAt(address: number): Item | undefined {
    const record = this.records.findLast(({ first }) => first <= address);
    return record?.items[(address - record.first) / record.size];
  }

  release(): void {
    for (const owner of this.owners) this.gpu.resources.release(owner);
    this.gpu.programs.release(this.acquired);
  }

  private storePlacements(placements: Placement[]): void {
    const { store } = this;
    const restAddresses = new Map<Layout, number>();
    const storePose = (pose: Layout['rest']) => {
      const address = store.allocate(pose.texels);
      pose.write(store, address);
      return address;
    };
    for (const placement of placements) {
      const { layout, player } = placement;
      this.hold(layout.model);
      placement.address = store.allocate(PLACEMENT_TEXELS);
      placement.restAddress = cached(restAddresses, layout, () => storePose(layout.rest));
      // A shape has no pose, which saves its vertices the look-up.
      const { files, standsIn, effect } = placement.node;
      const isShape = !files.src && !standsIn && !effect?.standInWall;
      placement.poseAddress = player ? storePose(player.pose) : isShape ? 0 : placement.restAddress;
      writePlacement(store, placement);
    }
  }

  private addStage({ passes, items, owner }: Stage, maker: DrawMaker, isLast: boolean): void {
    if (passes === blended) return this.addBlended(items, maker);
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
  private addBlended(items: Item[], maker: DrawMaker): void {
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
    const { gpu, store } = this;
    const recipe = { effects: [], pass: { name: pass.name!, effect: owner.effect! }, defines: [] };
    const record = store.allocate(2);
    store.write(record + 1, owner.address, 0, 0, 0);
    const picture = pass.screen === 'reads' ? pictureCopy(gpu) : undefined;
    const draw = screenDraw(gpu, this.useProgram(recipe, screenShaders), [record, 0, 0, 0], picture);
    return { ...draw, states: statesFor(pass, 'none', false, false) };
  }
}
