import type { Values } from '../effect/effect.ts';
import { Camera } from './camera.ts';
import { Changes } from './changes.ts';
import { Clock } from './clock.ts';
import { failureOf } from './failures.ts';
import { Framing } from './framing.ts';
import type { Item } from './item.ts';
import { listItems } from './list-items.ts';
import { resolveMaterials } from './materials.ts';
import { placeMeshes } from './meshes.ts';
import type { SceneNode } from './node.ts';
import { type Placement, placeNode } from './placement.ts';
import { findCoverages, Restyler, restyles } from './restyle.ts';
import type { SceneHooks } from './scene-hooks.ts';

const STRUCTURAL = new Set([
  'shape',
  'shading',
  'variant',
  'parts',
  'hideParts',
  'animation',
  'animationRepeat',
  'linkedTo',
  'showPass',
]);
/** The values that reach a node's descendants. */
const INHERITED = new Set(['position', 'rotation', 'scale', 'size', 'up', 'opacity']);

const hasRadiance = ({ radiance }: SceneHooks) => !!radiance;
const isListedRightly = (item: Item) => item.presence === item.listedPresence;

/** What a scene shows, worked out from its nodes with no more work than each change needs. It knows nothing of GL. */
export abstract class Scene {
  abstract readonly plugins: { readonly all: readonly SceneHooks[] };
  readonly clock = new Clock();
  readonly camera = new Camera();
  readonly framing = new Framing(() => this.reaim());
  readonly changes = new Changes();
  /** In tree order. */
  nodes: SceneNode[] = [];
  /** The nodes whose effects are drawn. */
  effects: SceneNode[] = [];
  placements: Placement[] = [];
  /** The placements that play a clip. */
  playing: Placement[] = [];
  items: Item[] = [];
  restyler = new Restyler([], () => []);
  /** Goes up whenever any item may have moved. */
  revision = 0;
  /** Whether the items must be listed again. */
  isOutdated = true;

  constructor(readonly values: Values) {}

  /** The light of its `environment`, once that has loaded. */
  get radiance(): SceneHooks['radiance'] {
    return this.plugins.all.find(hasRadiance)?.radiance;
  }

  /** The camera must be aimed anew. */
  abstract reaim(): void;

  nodeChanged(node: SceneNode, name: string): void {
    const { failure, standsIn, effect, layout } = node;
    node.failure = undefined;
    if (failure) node.host.clearFailures();
    if (name === 'animation' && node.player) node.player.startsAnew = true;
    if (name === 'animationSpeed' && layout && !this.isOutdated)
      for (const plugin of this.plugins.all) plugin.startClip?.(node, layout);
    if ((name === 'size' || name === 'up') && !this.isOutdated) this.forgetBoxes(node);
    // A stand-in is grey only until it is given a colour.
    if (STRUCTURAL.has(name) || failure || (standsIn && name === 'color')) this.isOutdated = true;
    else if (effect?.rebuildsOn?.includes(name)) this.isOutdated = true;
    else this.changes.note(node, INHERITED.has(name));
  }

  /** Has the next frame work out the items' styles again. */
  restyle(): void {
    this.changes.restyled = true;
  }

  /** The items that a node's effect covers. */
  coveredBy(node: SceneNode): Item[] {
    return this.items.slice(node.firstItem, node.endItem).filter(({ effects }) => effects.includes(node));
  }

  /** Lists the placements and items anew. Returns whether it shows other meshes than before. */
  protected describe(): boolean {
    const { nodes, clock, placements: before } = this;
    this.isOutdated = false;
    this.revision++;
    const placements = (this.placements = placeMeshes(nodes, this.plugins.all));
    this.playing = placements.filter(({ player }) => player);
    for (const { player } of this.playing) player!.update(clock);
    this.effects = nodes.filter((node) => node.effect && node.isShown && !failureOf(node));
    this.camera.isContentOpen = this.effects.some(({ effect }) => effect!.boundsModel);
    const items = (this.items = listItems(nodes, placements, this.effects, this.values.shading));
    const coverages = findCoverages(this.effects, items);
    resolveMaterials(items, coverages);
    const eased = this.plugins.all.flatMap((plugin) => plugin.styledItems?.(items) ?? []);
    this.restyler = new Restyler(coverages, ({ firstItem, endItem }) => items.slice(firstItem, endItem), eased);
    this.restyler.apply(this.plugins.all);
    for (const item of items) {
      item.listedPresence = item.presence;
      item.listedMirrored = item.mirrored;
    }
    const isSame = ({ node, layout }: Placement, at: number) =>
      node === before[at].node && layout === before[at].layout;
    return placements.length !== before.length || !placements.every(isSame);
  }

  /** Carries changed values to the placements and items that they reach. Returns whether anything has moved. */
  protected applyChanges(): boolean {
    const { changes, restyler } = this;
    let moved = false;
    let { restyled } = changes;
    // The list grows meanwhile, by effects whose parameters depend on where things are.
    for (let at = 0, count = changes.nodes.length; at < count; at++) {
      const node = changes.nodes[at];
      this.follow(node);
      moved ||= node.isMoved;
      restyled ||= restyles(node);
    }
    // A change of colour alone has measured its placement as if no part were moved.
    if (restyled || (restyler.coverages.length && (moved || changes.placements.length))) {
      restyler.apply(this.plugins.all);
      changes.restyled = true;
      this.isOutdated ||= !restyler.items.every(isListedRightly);
    }
    if (moved || restyled) this.revision++;
    return moved || restyled;
  }

  /** Moves the clips on to the clock's time. */
  protected pose(): void {
    for (let at = 0; at < this.playing.length; at++) {
      const placement = this.playing[at];
      if (!placement.player!.update(this.clock)) continue;
      this.changes.poses.push(placement);
      for (const [material, current] of placement.animatedMaterials) Object.assign(material, current());
      this.revision++;
      for (let index = placement.firstItem; index < placement.endItem; index++) {
        const item = this.items[index];
        if (item.mirrored !== item.listedMirrored) this.isOutdated = true;
      }
    }
  }

  private follow(changed: SceneNode): void {
    const { nodes, placements, changes } = this;
    const { isMoved } = changed;
    for (let index = changed.index; index < (isMoved ? changed.end : changed.index + 1); index++) {
      const node = nodes[index];
      if (isMoved) placeNode(node);
      if (isMoved && node.effect) changes.note(node);
      for (let at = node.firstPlacement; at < node.endPlacement; at++) {
        if (placements[at].update()) this.isOutdated = true;
        changes.placements.push(placements[at]);
      }
    }
    if (isMoved) this.forgetBoxes(changed, ({ scope }) => !!scope && scope.index >= changed.index);
  }

  /** Has the effects on a node's items measure what they cover again, unless they `keep` their place relative to it. */
  private forgetBoxes({ firstItem, endItem }: SceneNode, keep?: (node: SceneNode) => boolean): void {
    for (let at = firstItem; at < endItem; at++) {
      const { stack } = this.items[at];
      if (at > firstItem && stack === this.items[at - 1].stack) continue;
      for (const node of stack.effects) {
        if (!node.coveredBox || keep?.(node)) continue;
        node.coveredBox = undefined;
        this.changes.note(node);
      }
    }
  }
}
