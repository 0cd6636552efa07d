import { mat4 } from 'gl-matrix';
import { type Box, emptyBox, identity, includeBox, includeTransformed } from '../math/box.ts';
import { includePart } from '../model/bounds.ts';
import { type Item, modelMatrix, placedPart } from './item.ts';
import type { SceneNode } from './node.ts';

/** A turned part larger than this is bounded by its box, since it may turn on every frame. */
const EXACT_NUMBERS = 300_000;
const inverse = identity();
const relative = identity();

/** The box around what an effect covers, in its element's axes. It follows styles and explosions, but not clips. */
export class CoveredBox {
  private readonly still = emptyBox();
  /** The items that styles may move, each with its box before they do. */
  private readonly styled = new Map<Item, Box>();

  constructor(
    private readonly node: SceneNode,
    items: Item[],
  ) {
    const subject = items.filter(({ part }) => !part.isBackdrop);
    mat4.invert(inverse, node.world);
    for (const item of subject.length ? subject : items) {
      const { part, placement, style } = item;
      if (style) this.styled.set(item, emptyBox());
      mat4.multiply(relative, inverse, placement.matrix);
      const exact = placement.node === node.scope || part.geometry.vertices.position.array.length < EXACT_NUMBERS;
      includePart(this.styled.get(item) ?? this.still, part, placement.layout.rest, relative, exact);
    }
  }

  get followsStyles(): boolean {
    return this.styled.size > 0;
  }

  measure(): Box {
    if (!this.followsStyles) return this.still;
    const { world } = this.node;
    const box = this.still.slice();
    mat4.invert(inverse, world);
    for (const [item, unmoved] of this.styled) {
      const { copies, isMoved, motion } = item.style!;
      if (copies) {
        mat4.multiply(relative, inverse, modelMatrix(item));
        includePart(box, placedPart(item), item.placement.layout.rest, relative, false);
      } else if (isMoved) {
        includeTransformed(box, unmoved, mat4.multiply(relative, mat4.multiply(relative, inverse, motion), world));
      } else includeBox(box, unmoved);
    }
    return box;
  }
}
