import type { Layout } from '../model/part.ts';
import type { Item } from './item.ts';
import type { SceneNode } from './node.ts';

/** The hooks by which a plugin takes part in a scene's description. */
export interface SceneHooks {
  /** The linear light that its environment sends from a direction, before `environment-rotation` turns it. */
  readonly radiance?: (x: number, y: number, z: number) => number[];
  /** A node is about to show this model, or its clip's speed has changed. May set the node's `player`. */
  startClip?(node: SceneNode, layout: Layout): void;
  /** The items have been listed anew. Returns those that need a `style`, even if no effect gives them one. */
  styledItems?(items: Item[]): Item[];
  /** May change the styles that effects have just set. */
  blendStyles?(): void;
}
