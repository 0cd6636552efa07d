// Converts points between spaces, and writes them as attribute values.
import { isNode } from '../markup/catalogue.ts';
import { type Item, selfAndAncestors } from '../markup/outline.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';

/** To about a thousandth of `size`, which is less than a pixel. */
export function formatPoint(point: readonly number[], size: number): string {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(size)), 0), 20);
  return point.map((number) => +number.toFixed(decimals)).join(' ');
}

/** From world space to the local space of an item's children. */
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

/** Roughly the height of the view, in the local space of an item's children. */
export function spanIn(session: Session, item: Item): number {
  const { m11, m12, m13 } = toAxesOf(session, item);
  return (session.preview.scene!.getCameraView().distance / 2) * Math.hypot(m11, m12, m13);
}

/** A point of the world, formatted for a child of `item`. */
export function pointIn(session: Session, item: Item, [x, y, z]: readonly number[]): string {
  const point = toAxesOf(session, item).transformPoint({ x, y, z });
  return formatPoint([point.x, point.y, point.z], spanIn(session, item));
}

/** A direction of the world, in the local space of an item's children. */
export function vectorIn(session: Session, item: Item, [x, y, z]: readonly number[]): number[] {
  const vector = toAxesOf(session, item).transformPoint({ x, y, z, w: 0 });
  return [vector.x, vector.y, vector.z];
}
