import { cached } from '../util/cached.ts';
import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { Gpu } from '../gl/gpu.ts';
import type { Program } from '../gl/programs.ts';
import type { Store } from '../gl/store.ts';
import type { Layout } from '../model/layout.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';
import { collectItems, type Item } from '../scene/items.ts';
import { planStages } from './plan.ts';
import type { Recipe, ShaderPair } from './program-source.ts';
import { PLACEMENT_TEXELS, writePlacement } from './records.ts';
import { type Step, StepMaker } from './steps.ts';
import { TARGETS } from './targets.ts';

/** Why an effect's GLSL does not compile. Such an effect is left out, and its meshes draw without it. */
export const shaderErrors = new WeakMap<Effect, string>();

/** Everything that a scene draws, in order. It is built when the structure changes and only replayed otherwise. */
export class DrawList {
  readonly gpu: Gpu;
  readonly store: Store;
  readonly items: Item[];
  /** The nodes whose effects are drawn. */
  readonly effects: SceneNode[] = [];
  readonly steps: Step[];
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
    const maker = new StepMaker(this);
    const stages = planStages(this.items, this.effects);
    for (const stage of stages) maker.add(stage, stage === stages.at(-1));
    this.steps = maker.steps;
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
      placement.address = store.allocate(PLACEMENT_TEXELS * (placement.node.effect?.coat ? 2 : 1));
      placement.restAddress = cached(restAddresses, layout, () => storePose(layout.rest));
      // A shape has no pose, which saves its vertices the look-up.
      const { files, standsIn, effect } = placement.node;
      const isShape = !files.src && !standsIn && !effect?.standInWall;
      placement.poseAddress = player ? storePose(player.pose) : isShape ? 0 : placement.restAddress;
      writePlacement(store, placement);
    }
  }
}
