import {
  attempt,
  type Box,
  clearBox,
  determinant,
  displaces,
  emptyBox,
  halfDiagonal,
  includeItem,
  type Item,
  middle,
  reachAlong,
} from '../../core/index.ts';
import type { Cut } from './cut.ts';
import type { Solid } from './closure.ts';

/** Where a solid may meet a cut. The cut's two faces are laid out flat: u runs along the hinge, and v across it. */
export interface Section {
  body: Body;
  /** Least u and v, then greatest. The first face has v above 0. */
  rect: number[];
  /** Sections that overlap have different ones. */
  counter: number;
}

/** A solid where it now is. */
export interface Body extends Solid {
  box: Box;
  /** The side of a cube of its volume. */
  size: number;
  /** Its place among the cut's solids, largest first. */
  rank: number;
}

/** Up to this many solids, each may be taken to be anywhere that a vertex hook could put it. */
const FEW = 64;
/** A solid that reaches past a face by less than this share of itself only touches it. */
const TOUCH = 1e-4;

function sizeOf({ items: [{ placement, part }], closure }: Solid): number {
  const matrices = [
    placement.matrix,
    placement.layout.rest.matrices[part.matrix],
    ...(part.copies ? [part.copies] : []),
  ];
  return Math.cbrt(matrices.reduce((volume, matrix) => volume * Math.abs(determinant(matrix)), closure.volume));
}

export const bodiesOf = (solids: Solid[]): Body[] =>
  solids.map(({ items, closure }) => ({ items, closure, box: emptyBox(), size: 0, rank: 0 }));

/** How far vertex hooks may take an item out of its box. `unknown` stands for one that does not say. */
function reachOf({ effects }: Item, unknown: number): number {
  let reach = 0;
  for (const node of effects) {
    if (displaces(node)) reach += Math.abs(attempt(node, node.effect!.reach, node.values) || unknown);
  }
  return reach;
}

/** Measures them where they now are, and sorts them. */
export function locate(bodies: Body[]): void {
  for (const body of bodies) {
    const { box, items } = body;
    clearBox(box);
    for (const item of items) includeItem(box, item);
    const reach = reachOf(items[0], bodies.length > FEW ? halfDiagonal(box) : items[0].placement.radius);
    for (let at = 0; reach && at < 6; at++) box[at] += at < 3 ? -reach : reach;
    body.size = sizeOf(body);
  }
  bodies.sort((a, b) => b.size - a.size).forEach((body, rank) => (body.rank = rank));
}

/** The sections of the bodies that the cut passes through, in their order. */
export function findSections(bodies: Body[], { hinge, axis, faces, angle }: Cut): Section[] {
  const sections: Section[] = [];
  if (!(angle > 0 && angle < 360)) return sections;
  const at = (box: Box, to: ArrayLike<number>) =>
    (middle(box, 0) - hinge[0]) * to[0] + (middle(box, 1) - hinge[1]) * to[1] + (middle(box, 2) - hinge[2]) * to[2];
  const reach = (box: Box, to: ArrayLike<number>) => reachAlong(box, to[0], to[1], to[2]);

  for (const body of bodies) {
    const { box } = body;
    let low = Infinity;
    let high = -Infinity;
    for (let face = 0; face < 2; face++) {
      const { normal, along } = faces[face];
      if (!(Math.abs(at(box, normal)) < reach(box, normal) * (1 - TOUCH))) continue;
      const far = at(box, along) + reach(box, along);
      if (far <= 0) continue;
      const near = Math.max(far - 2 * reach(box, along), 0);
      low = Math.min(low, face ? -far : near);
      high = Math.max(high, face ? -near : far);
    }
    if (low > high) continue;
    const [u, width] = [at(box, axis), reach(box, axis)];
    sections.push({ body, rect: [u - width, low, u + width, high], counter: 0 });
  }
  return sections;
}
