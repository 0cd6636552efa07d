import { ParameterWriter, writePlacement } from '../render/records.ts';
import type { SceneNode } from './node.ts';
import { placeNode } from './placement.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** An effect whose meshes are all hidden, or could not be loaded, has nothing to move. */
const isSeen = ({ effect, firstItem, endItem }: SceneNode) =>
  firstItem < endItem || effect!.passes?.some(({ screen }) => screen);

/** Carries changed numbers to the store, touching only the nodes that they reach. */
export class Changes {
  /** Whether some effect needs a frame whenever the clock moves. */
  effectsAnimate = false;
  private readonly scene: LiveScene;
  private readonly parameters: ParameterWriter;
  private readonly stale: SceneNode[] = [];
  /** Nodes whose effect's parameters depend on the clock or the camera. */
  private live: SceneNode[] = [];

  constructor(scene: LiveScene) {
    this.scene = scene;
    this.parameters = new ParameterWriter(scene);
  }

  note(node: SceneNode, stale: 1 | 2): void {
    if (!node.stale) this.stale.push(node);
    if (stale > node.stale) node.stale = stale;
  }

  /** A new draw list writes everything. */
  forget(): void {
    for (const node of this.stale) if (!node.scene || node.scene === this.scene) node.stale = 0;
    this.stale.length = 0;
  }

  /** Writes transforms and materials. Returns whether anything has moved. */
  writePlacements(): boolean {
    const { scene, stale } = this;
    let moved = false;
    // The list grows meanwhile, by effects whose parameters depend on where things are.
    for (let at = 0, count = stale.length; at < count; at++) {
      const changed = stale[at];
      const passesDown = changed.stale === 2;
      for (let index = changed.index; index < (passesDown ? changed.end : changed.index + 1); index++) {
        const node = scene.nodes[index];
        if (passesDown) placeNode(node);
        if (passesDown && node.effect?.derive) this.note(node, 1);
        for (const placement of node.placements) {
          if (placement.update()) scene.restructure();
          writePlacement(scene.store, placement);
        }
      }
      for (let above = passesDown ? changed.parent : undefined; above; above = above.parent) {
        if (above.coveredBox) this.note(above, 1);
        above.coveredBox = undefined;
      }
      moved ||= passesDown;
    }
    return moved;
  }

  /** Writes effects' parameters, once the camera is where it will be. `all` is for a new draw list. */
  writeEffects(all: boolean): void {
    if (!all && !this.stale.length && !this.live.length) return;
    const { effects } = this.scene.list!;
    let regroup = all;
    for (const node of this.stale) {
      if (!node.address) continue;
      const wasLive = node.live;
      this.parameters.write(node);
      this.scene.hover.doubt(node);
      regroup ||= node.live !== wasLive || !!node.effect!.animated;
    }
    for (const node of all ? effects : this.live) this.parameters.write(node);
    this.forget();
    if (!regroup) return;
    this.live = effects.filter(({ live }) => live);
    this.effectsAnimate = effects.some((node) => node.effect!.animated?.(node.values) && isSeen(node));
  }
}
