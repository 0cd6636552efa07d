import { mat4 } from 'gl-matrix';
import { type Box, identity, includeTransformed, isMirrored, type Matrix } from '../math/box.ts';
import { includePart } from '../model/bounds.ts';
import type { Part, Piece } from '../model/part.ts';
import type { Geometry, Material, StoredImage, VertexData } from '../model/model.ts';
import { selectedParts } from '../model/selection.ts';
import type { Asset } from './asset.ts';
import type { SceneNode } from './node.ts';
import type { PartStyle } from './part-style.ts';
import type { Placement } from './placement.ts';

/** How much of an item is there. A ghost is too faint to take the pointer, and all ghosts are drawn as one layer. */
export type Presence = 'solid' | 'translucent' | 'ghost' | 'gone';

/** The effects on an item. Items with the same ones share one. */
export interface Stack {
  /** The nodes whose effects cover it, innermost first. */
  readonly effects: SceneNode[];
  /** The nodes around it that have passes of their own, outermost first, whether they cover it or not. */
  readonly groups: SceneNode[];
  readonly shading: string;
}

/** One part of one element's mesh: the unit that passes draw, that effects restyle and that the pointer hits. */
export class Item {
  /** Its place among the scene's items. */
  readonly index: number;
  readonly placement: Placement;
  readonly part: Part;
  readonly stack: Stack;
  /** What it is drawn with: the part's own, with all that its element and its effects have put on it. */
  material: Material;
  /** The pictures that take the place of its own. */
  texture?: Asset<StoredImage> = undefined;
  normalMap?: StoredImage = undefined;
  /** Gives normals to a geometry that has none, for a `vertex` hook. Its faces are still shaded flat. */
  normalsFor?: (geometry: Geometry) => VertexData | undefined = undefined;
  /** Whether its element's `texture-repeat` and `texture-offset` apply to it. */
  isTiled = true;
  /** Present if an effect that covers it restyles parts. */
  style?: PartStyle = undefined;
  // As they were when the items were listed. When either changes, they are listed again.
  listedPresence: Presence = 'solid';
  listedMirrored = false;

  constructor(index: number, placement: Placement, part: Part, stack: Stack, variant = '') {
    this.index = index;
    this.placement = placement;
    this.part = part;
    this.stack = stack;
    this.material = part.variants?.get(variant) ?? part.material;
  }

  get effects(): SceneNode[] {
    return this.stack.effects;
  }

  get presence(): Presence {
    const opacity = this.style?.opacity ?? 1;
    if (opacity < 0.5 || this.style?.fade) return opacity > 0 ? 'ghost' : 'gone';
    return opacity < 1 || this.placement.translucent ? 'translucent' : 'solid';
  }

  /** Whether its faces wind the other way. A clip may turn a node inside out. */
  get mirrored(): boolean {
    const { part, placement } = this;
    const { player, layout } = placement;
    const flipped =
      !!player && isMirrored(player.pose.matrices[part.matrix]) !== isMirrored(layout.rest.matrices[part.matrix]);
    return (part.mirrored !== placement.mirrored) !== flipped;
  }
}

const moved = identity();

/**
 * From the axes of an item's model to the world's, with every move and explosion in it. All that asks where a part
 * is starts here. The next call may overwrite the result.
 */
export const modelMatrix = ({ placement, style }: Item): Matrix =>
  style?.isMoved ? (mat4.multiply(moved, style.motion as mat4, placement.matrix) as Matrix) : placement.matrix;

/** From the axes of an item's vertices to the world's, as it is posed now. It leaves out skins and GPU instances. */
export const vertexMatrix = (item: Item): Matrix =>
  mat4.multiply(identity(), modelMatrix(item), item.placement.pose.matrices[item.part.matrix]) as Matrix;

/** Its part, with its GPU instances where effects have put them. */
export const placedPart = ({ part, style }: Item): Part => (style?.copies ? { ...part, copies: style.copies } : part);

/** Grows a box in the world to hold an item as it is posed and moved now. Unless `exact`, it may be loose. */
export function includeItem(box: Box, item: Item, exact = false): Box {
  includePart(box, placedPart(item), item.placement.pose, modelMatrix(item), exact);
  return box;
}

/** Likewise, but as its model stands at rest, which is how the camera counts it: that holds still while a clip plays. */
export function includeAtRest(box: Box, item: Item): Box {
  if (item.style?.copies) includePart(box, placedPart(item), item.placement.layout.rest, modelMatrix(item), false);
  else includeTransformed(box, item.part.box, modelMatrix(item));
  return box;
}

/** What an item is called: by the name that `node`'s effect picked it by, or else by its nearest. */
export function pieceOf({ placement: { layout }, part }: Item, node?: SceneNode): Piece | undefined {
  return selectedParts(layout, node?.values.parts || '*').get(part);
}
