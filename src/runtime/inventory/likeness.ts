import type { Item } from '../../scene/item.ts';
import type { SceneNode } from '../../scene/node.ts';
import { cached, idOf } from '../../util/cached.ts';
import { stemOf } from './names.ts';
import type { Piece } from './pieces.ts';
import { shapeOf, vertexCount } from './shape.ts';

// Which pieces are the same part, and so share a row.

/** Sizes that differ by this share are the same. A file's rounding stays below it, and a tenth of a millimetre doesn't. */
const SIZE_TOLERANCE = 2e-4;
/** Proportions come from single vertices, whose rounding does not average out. */
const PROPORTION_TOLERANCE = 1e-3;
/** A piece is compared with at most this many kinds of one size, so that the time stays linear. */
const MOST_COMPARED = 32;

/** Whether an element is there only for some steps, to draw the eye or to show a tool. */
export const isInStep = (element: Element): boolean => !!element.closest('effect-step');

/** Whether a node is a `<part-style>` that colours parts for good. */
export const isPaint = ({ effect, values, host }: SceneNode): boolean =>
  !!(effect!.cascades && values.color) && !isInStep(host.element);

export const paintOf = ({ effects }: Item): number[] | undefined => effects.findLast(isPaint)?.values.color;

/** Equal for items that have the same colours and as many vertices. */
export function lookOf(item: Item): string {
  const { part, placement } = item;
  const { color, variant, texture } = placement.node.values;
  const { baseColor, baseMap } = part.material;
  return [vertexCount(item), paintOf(item) ?? [baseColor, idOf(baseMap?.image)], color, variant, texture].join();
}

interface Kind {
  proportions: number[];
  pieces: Piece[];
}

/** Like pieces have the same shape, look and label, and either the same meshes or the same name but for a counter. */
export function groupAlike(pieces: Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  const known = new Map<string, Map<number, Kind[]>>();
  for (const piece of pieces) {
    const { label = '' } = piece;
    const items = piece.items.toSorted((a, b) => vertexCount(a) - vertexCount(b));
    const shapes = items.map(shapeOf);
    const proportions = shapes.flatMap((shape) => shape.proportions);
    const size = Math.round(Math.log(shapes.reduce((sum, shape) => sum + shape.size, 0)) / SIZE_TOLERANCE);
    const look = `${items.map(lookOf).join(' ')} ${label}`;
    const families = [items.map(({ part }) => idOf(part.geometry)).join(), ` ${label || stemOf(piece)}`].map((tie) =>
      cached(known, `${look}\n${tie}`, () => new Map()),
    );
    const isAlike = (other: Kind) =>
      other.proportions.every((value, at) => Math.abs(value - proportions[at]) < PROPORTION_TOLERANCE);
    let kind: Kind | undefined;
    // Two sizes that are all but equal may be rounded to neighbouring numbers.
    for (const family of families)
      for (const near of [size, size - 1, size + 1]) kind ??= family.get(near)?.find(isAlike);
    if (!kind) groups.push((kind = { proportions, pieces: [] }).pieces);
    kind.pieces.push(piece);
    for (const family of families) {
      const kinds = cached(family, size, () => []);
      if (kinds.length < MOST_COMPARED && !kinds.includes(kind)) kinds.push(kind);
    }
  }
  return groups;
}
