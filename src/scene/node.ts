import type { Coat, Effect, Values } from '../effect/effect.ts';
import { type Box, identity } from '../math/box.ts';
import type { Model } from '../model/model.ts';
import type { Player } from '../model/player.ts';
import type { Asset } from './asset.ts';
import type { Placement } from './placement.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** What a node needs from the element that it describes. */
export interface NodeHost {
  readonly element: HTMLElement;
  /** A choice reaches GLSL as its place in this list. */
  choicesOf(name: string): readonly string[] | undefined;
  /** Looks again at colours that depend on the page. */
  readProbes(): void;
  warn(message: string): void;
  fail(message: string): void;
}

export interface NodeFiles {
  src?: Asset<Model>;
  texture?: Asset<ImageBitmap>;
  normalMap?: Asset<ImageBitmap>;
  shader?: Asset<{ text: string }>;
}

const STRUCTURAL = new Set(['shape', 'shading', 'parts', 'hideParts', 'animation', 'animationSpeed', 'linkedTo']);
const PLACING = new Set(['position', 'rotation', 'scale', 'size', 'up']);
const INHERITED = new Set([...PLACING, 'opacity']);

/** One element as its scene sees it. */
export class SceneNode {
  readonly host: NodeHost;
  readonly values: Values;
  readonly files: NodeFiles = {};
  effect?: Effect;
  /** What its effect puts on meshes that have no texture. */
  coat?: Coat;
  hidden = false;

  // Its place in the tree. The scene's nodes from `index` up to `end` are this one and its descendants.
  scene?: LiveScene;
  parent?: SceneNode;
  index = 0;
  end = 0;
  /** A child has a mesh, but its script has not come yet. */
  awaitsMesh = false;

  // Worked out from its values and its ancestors'.
  readonly world = identity();
  opacity = 1;
  placements: Placement[] = [];
  standsIn = false;
  player?: Player;

  // Its place in the draw list. The items from `firstItem` up to `endItem` are its own and its descendants'.
  firstItem = 0;
  endItem = 0;
  /** Of its effect's parameters in the store; 0 while the effect is not drawn. */
  address = 0;
  /** The box of what its effect covers, once asked for. */
  coveredBox?: Box;
  /** Whether its effect's parameters depend on the clock or the camera. */
  live = false;
  /** What has changed since the last frame: nothing, its own values, or ones that its descendants take too. */
  stale: 0 | 1 | 2 = 0;

  constructor(host: NodeHost, values: Values, effect?: Effect) {
    this.host = host;
    this.values = values;
    this.effect = effect;
    this.coat = effect?.coat?.(values);
  }

  changed(name: string): void {
    const coat = this.effect?.coat?.(this.values);
    // A stand-in is grey only until it is given a colour.
    if (STRUCTURAL.has(name) || coat !== this.coat || (this.standsIn && name === 'color')) this.scene?.restructure();
    else this.scene?.refresh(this, INHERITED.has(name) ? 2 : 1);
    this.coat = coat;
  }

  /** A removed attribute is no step of a movement, so it leaves no trace in the automatic view. */
  removed(name: string): void {
    if (this.scene && PLACING.has(name)) this.scene.framing.startsAfresh = true;
  }

  get assets(): Asset[] {
    return Object.values(this.files).filter(Boolean);
  }
}
