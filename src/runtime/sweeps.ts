import { cached } from '../util/cached.ts';
import { emptyBox, halfDiagonal, includeTransformed } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';
import { Framing } from '../scene/framing.ts';
import type { SceneNode } from '../scene/node.ts';
import { placeNode } from '../scene/placement.ts';
import type { Behavior } from './behaviors.ts';
import type { LiveScene } from './live-scene.ts';
import { Explosion, shiftBox } from '../features/explode/explosion.ts';
import { clamp } from '../math/numbers.ts';

/** The values that one attribute of a node goes through. */
export interface Sweep {
  node: SceneNode;
  name: string;
  valueAt(progress: number): unknown;
}

const SAMPLES = 48;
const GOLDEN = 0.618034;

/** The first sweep goes evenly. The others jump about, and often to their ends, to meet it in many ways. */
const progressOf = (sweep: number, sample: number) =>
  sweep && sample % SAMPLES ? clamp(((sample * ((sweep * GOLDEN) % 1)) % 1) * 1.5 - 0.25, 0, 1) : sample / SAMPLES;

const spell = (extents: Extent[]) => extents.map(({ box }) => box.join()).join();

/** Keeps a scene's explosions up to date, and has the camera leave room for them and for all that is swept. */
export class Sweeps implements Behavior {
  private readonly scene: LiveScene;
  private readonly sweeps = new Map<object, Sweep>();
  private explosions: Explosion[] = [];
  /** The nodes that are swept or exploded, with all inside them, in tree order. */
  private moving: SceneNode[] = [];
  /** Those and their ancestors. */
  private watched: SceneNode[] = [];
  private isNew = true;
  private change?: 'fit' | 'follow';

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  /** Sets or, with nothing, ends the sweep that `key` stands for. */
  sweep(key: object, sweep?: Sweep): void {
    if (sweep) this.sweeps.set(key, sweep);
    else if (!this.sweeps.delete(key)) return;
    this.isNew = true;
  }

  rebuilt(): void {
    this.isNew = true;
  }

  /** This comes before the sweeps have their turn, so whatever is stale now was changed by the page. */
  update(): void {
    for (const { stale, effect } of this.watched) {
      if (stale === 2) this.change ??= 'follow';
      else if (stale && effect?.partValue) this.change = 'fit';
    }
  }

  placed(): void {
    if (this.isNew) this.gather();
    if (this.change) this.reserve();
    if (this.change || this.watched.some(({ stale }) => stale)) this.explode();
    this.change = undefined;
  }

  private gather(): void {
    const { nodes, list } = this.scene;
    this.explosions = list!.effects
      .filter(({ effect }) => effect!.partValue)
      .map((node) => new Explosion(node, list!.items))
      .filter(({ shards }) => shards.size);
    const roots = new Set([...this.explosions, ...this.sweeps.values()].map(({ node }) => node));
    const inside = new Set<SceneNode | undefined>();
    for (const node of nodes) if (roots.has(node) || inside.has(node.parent)) inside.add(node);
    this.moving = [...inside] as SceneNode[];
    for (const { parent } of inside as Set<SceneNode>) if (parent) inside.add(parent);
    this.watched = [...inside] as SceneNode[];
    this.isNew = false;
    this.change = 'fit';
  }

  private explode(): void {
    for (const explosion of this.explosions) explosion.update();
  }

  private reserve(): void {
    const { framing, placements } = this.scene;
    const sweeps = [...this.sweeps.values()];
    const present = sweeps.map(({ node, name }) => node.values[name]);
    const pose = (valueOf: (sweep: Sweep, at: number) => unknown) => {
      sweeps.forEach((sweep, at) => Object.assign(sweep.node.values, { [sweep.name]: valueOf(sweep, at) }));
      for (const node of this.moving) {
        placeNode(node);
        for (const placement of node.placements) placement.update();
      }
    };

    const before = framing.reserved;
    framing.reserved = Array.from({ length: sweeps.length ? SAMPLES + 1 : +!!this.moving.length }, (_, sample) => {
      pose((sweep, at) => sweep.valueAt(progressOf(at, sample)));
      this.explode();
      return this.measure();
    });
    pose((_, at) => present[at]);
    if (spell(before) === spell(framing.reserved)) return;

    const moving = new Set(this.moving);
    // Where the moving ones are just now must not count, or the frame would depend on the moment.
    if (this.change === 'fit') framing.fit(placements.filter(({ node }) => !moving.has(node)));
    framing.follow(placements);
    this.scene.reaim();
  }

  private measure(): Extent {
    const { items } = this.scene.list!;
    const extents = new Set<Extent>();
    for (const { firstItem, endItem, placements } of this.moving) {
      for (let at = firstItem; at < endItem && placements.includes(items[at].placement); at++) {
        const { placement, part } = items[at];
        // A part that is animated may be anywhere in its model's box.
        const box = placement.player?.clip
          ? placement.box.slice()
          : includeTransformed(emptyBox(), part.box, placement.matrix);
        extents.add(shiftBox(box, items[at]) ? { box, radius: halfDiagonal(box) } : placement);
      }
    }
    const scratch = new Framing();
    scratch.fit([...extents]);
    return scratch.frame;
  }
}

const rooms = new WeakMap<LiveScene, Sweeps>();

export const sweepsOf = (scene: LiveScene): Sweeps => cached(rooms, scene, () => new Sweeps(scene));
