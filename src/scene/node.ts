import type { Effect, Values } from '../effect/effect.ts';
import { type Box, identity } from '../math/box.ts';
import type { FileLayout } from '../model/file-layout.ts';
import { layoutOf } from '../model/layout.ts';
import type { Layout } from '../model/part.ts';
import type { Model, StoredImage } from '../model/model.ts';
import type { Player } from '../model/player.ts';
import type { Asset, Preview } from './asset.ts';

/** An effect as its scene sees it. scene-effect.ts adds the hooks, since they take items, which refer to nodes. */
export interface SceneEffect extends Effect {}

/** Where messages for the page's author go. Each is said once. */
export interface Reporter {
  warn(message: string): void;
  fail(message: string): void;
}

/** What a node needs from the element that it describes. */
export interface NodeHost extends Reporter {
  readonly element: HTMLElement;
  /** A choice reaches GLSL as its place in this list. */
  choicesOf(name: string): readonly string[] | undefined;
  /** Looks again at colours that depend on the page. */
  readProbes(): void;
  /** The messages of `fail()` that the scene's note still shows. */
  readonly failures?: Set<string>;
  clearFailures(): void;
  /** The last round of its clip has ended. */
  clipFinished(): void;
}

/** What an element may tell the scene that its node is in. */
export interface NodeOwner {
  readonly host: { layOutContent(needed: boolean): void };
  /** Work under way that the picture is incomplete without. Calling one finishes it at once. */
  readonly backgroundTasks: Set<() => void>;
  /** One of a node's values has changed. */
  nodeChanged(node: SceneNode, name: string): void;
  /** What is drawn, or with which programs and state, has changed. */
  restructure(): void;
  /** Elements or their files have come, gone or moved. */
  reread(): void;
  /** A file has arrived or failed. */
  fileEnded(): void;
  /** A model that is still loading has a new placeholder, or more of it has come. */
  filePreviewed(preview: Preview): void;
  /** An element has a new colour that must be looked up in the page's styles. */
  recolor(host: Pick<NodeHost, 'readProbes'>): void;
}

export interface NodeFiles {
  src?: Asset<Model>;
  texture?: Asset<StoredImage>;
  normalMap?: Asset<StoredImage>;
  shader?: Asset<{ text: string }>;
}

/** One element as its scene sees it. */
export class SceneNode {
  readonly host: NodeHost;
  readonly values: Values;
  readonly files: NodeFiles = {};
  /** For its effect's `sampler2D` uniforms. Each has its name here, with or without a picture. */
  pictures?: Record<string, Asset<StoredImage> | undefined>;
  effect?: SceneEffect;
  hidden = false;

  // Its place in the tree. The scene's nodes from `index` up to `end` are this one and its descendants.
  scene?: NodeOwner;
  parent?: SceneNode;
  index = 0;
  end = 0;
  /** A child has a mesh, but its script has not come yet. */
  awaitsMesh = false;
  /** The same holds for some element of its scene, which may be around it or beside it. */
  expectsMesh?: boolean;

  // Worked out from its values and its ancestors'.
  world = identity();
  opacity = 1;
  /** Whether neither it nor an ancestor is hidden. */
  isShown = true;
  /** Whose models its effect applies to: its own, an ancestor's, or with `undefined`, the whole scene's. */
  scope?: SceneNode = this;
  standsIn = false;
  /** Of the model that it shows. */
  layout?: Layout;
  player?: Player;

  // The scene's placements that are its own, and the items of its scope, each from the first up to the end.
  firstPlacement = 0;
  endPlacement = 0;
  firstItem = 0;
  endItem = 0;
  /** The box of what its effect covers, once asked for. */
  coveredBox?: { followsStyles: boolean; measure(): Box };

  /** Whether a value has changed since the last frame, and whether that moves or fades its descendants too. */
  isChanged = false;
  isMoved = false;
  /** Whether the pointer, the keyboard or `active` lights its effect. */
  isLit = false;
  /** Why its effect is left out until one of its values changes: a function of the effect has thrown. */
  failure?: string;
  /** Why its mesh, or some of what it draws, is left out until the items are next listed: it is past a limit. */
  omission?: string;

  constructor(host: NodeHost, values: Values, effect?: SceneEffect) {
    this.host = host;
    this.values = values;
    this.effect = effect;
  }

  changed(name: string): void {
    this.scene?.nodeChanged(this, name);
  }

  leaveOut(reason: string): void {
    this.host.fail((this.omission = `It is left out: ${reason}.`));
  }

  /** That of its `src`, once there is something to show, even while the node is hidden. */
  get fileLayout(): FileLayout | undefined {
    const model = this.files.src?.value;
    return model && (layoutOf(model) as FileLayout);
  }

  get assets(): Asset[] {
    return [...Object.values(this.files), ...Object.values(this.pictures ?? {})].filter(Boolean);
  }
}
