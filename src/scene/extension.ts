import type { Effect } from '../effect/effect.ts';
import { hasHook } from '../effect/glsl.ts';
import type { Geometry, Model, VertexData } from '../model/model.ts';
import type { Item } from './item.ts';
import type { SceneNode } from './node.ts';

/** An element with an effect, and the items that it acts on. */
export interface Coverage {
  node: SceneNode;
  /** The items of its scope, and those of them that its effect covers. */
  all: Item[];
  covered: Item[];
}

/** What a built-in effect may do to the scene's description, beyond what authors' effects can. */
export interface SceneExtension {
  /** Changes the materials or pictures of what it covers, whenever items are listed. Inner effects go first. */
  dress?: (coverage: Coverage) => void;
  /** Changes the `style` of what it covers, whenever a value changes or something moves. Inner effects go first. */
  restyle?: (coverage: Coverage) => void;
  /** Whether it is a style: those go before all other effects, in the page's order, so that the later wins. */
  cascades?: boolean;
  /** Whether it has cut away this point of the world. */
  removes?: (node: SceneNode, point: number[]) => boolean;
  /** The values whose change calls for `dress` or new passes. */
  rebuildsOn?: string[];
  /** Whether its element's pictures and tiling are for what it covers, and so not for the rest of its own mesh. */
  lendsPictures?: boolean;
  /** Whether it cuts solids open, so that other effects need their back faces for a whole silhouette. */
  opens?: boolean;
  /** The colour and the width in CSS pixels of the lines that it draws, which other effects' lines then take. */
  pen?: (node: SceneNode) => [color: number[], width: number];
  /** The normals that its `vertex` hook gets on a geometry that has none. Faces are still shaded flat. */
  normalsFor?: (geometry: Geometry) => VertexData | undefined;
  /** What it shows when it has no mesh, where no shape will do. */
  standIn?: () => Model;
  /** What stands before its stand-in. */
  occluder?: () => Model;
}

/** A symbol keeps it out of the public type, and goes along when an effect is copied. */
export const EXTENSION = Symbol();

const NONE: SceneExtension = {};

export const extensionOf = (effect?: Effect): SceneExtension =>
  (effect as { [EXTENSION]?: SceneExtension } | undefined)?.[EXTENSION] ?? NONE;

/** Whether a node's shader may move vertices. */
export const displaces = ({ effect }: SceneNode): boolean => hasHook(effect!, 'vertex');
