// Points, as attributes give them.
import { isNode } from '../markup/catalogue.ts';
import { type Item, selfAndAncestors } from '../markup/outline.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';

/** As exact as shows in a picture of something `size` across. */
export function formatPoint(point: readonly number[], size: number): string {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(size)), 0), 20);
  return point.map((number) => +number.toFixed(decimals)).join(' ');
}

/** From the world's axes to those that an item's children use. */
function toAxesOf(session: Session, item: Item): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const node of selfAndAncestors(item).reverse()) {
    if (!isNode(node.tag)) continue;
    const { position, rotation, scale } = session.elementOf<EffectMesh>(node)!;
    matrix.translateSelf(position[0], position[1], position[2]);
    matrix.rotateSelf(0, rotation[1], 0).rotateSelf(rotation[0], 0, 0).rotateSelf(0, 0, rotation[2]);
    matrix.scaleSelf(scale[0], scale[1], scale[2]);
  }
  return matrix.inverse();
}

/** Roughly how much the picture spans, in the axes of an item's children. */
export function spanIn(session: Session, item: Item): number {
  const { m11, m12, m13 } = toAxesOf(session, item);
  return (session.preview.scene!.getCameraView().distance / 2) * Math.hypot(m11, m12, m13);
}

/** A point of the world, formatted for a child of `item`. */
export function pointIn(session: Session, item: Item, [x, y, z]: readonly number[]): string {
  const point = toAxesOf(session, item).transformPoint({ x, y, z });
  return formatPoint([point.x, point.y, point.z], spanIn(session, item));
}
