import { hasHook } from '../effect/glsl.ts';
import type { Model } from '../model/model.ts';
import type { Item } from './item.ts';
import type { SceneNode } from './node.ts';

export type { SceneEffect } from './node.ts';

/** An element with an effect, and the items that it acts on. */
export interface Coverage {
  node: SceneNode;
  /** The items of its scope, and those of them that its effect covers. */
  all: Item[];
  covered: Item[];
}

declare module './node.ts' {
  /** An effect with the hooks by which the package's own change a scene's description. */
  interface SceneEffect {
    /** Changes the materials, textures or normals of what it covers, whenever items are listed. Inner effects go first. */
    overrideMaterials?: (coverage: Coverage) => void;
    /** Changes the `style` of what it covers, whenever a value changes or something moves. Inner effects go first. */
    restyle?: (coverage: Coverage) => void;
    /** Whether those two run as CSS rules apply: before all other effects, in document order, so that the later wins. */
    cascades?: boolean;
    /** The attributes whose change calls for `overrideMaterials` or new passes. */
    rebuildsOn?: string[];
    /** Whether it has cut away this point of the world. A cut opens solids, so other effects then draw back faces too. */
    clips?: (node: SceneNode, point: number[]) => boolean;
    /** Moves a point of the world onto the nearest face of the cut. An effect that has `clips` has this too. */
    ontoCutFace?: (node: SceneNode, point: number[]) => number[];
    /** The colour and the width in CSS pixels of the lines that it draws, for other effects' lines to match. */
    lineStyle?: (node: SceneNode) => [color: number[], width: number];
    /** What it shows when it has no mesh, given its `standIn` shape. It covers the last; any others are occluders. */
    standInModels?: (shape?: Model) => Model[];
    /** For an effect that draws geometry of its own: an invisible model that gives it a size and a place in the order. */
    boundsModel?: Model;
  }
}

/** Whether a node's shader may move vertices. */
export const displaces = ({ effect }: SceneNode): boolean => hasHook(effect!, 'vertex');
