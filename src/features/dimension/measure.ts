import { mat4 } from 'gl-matrix';
import {
  type Box,
  clamp,
  clearBox,
  eachVertex,
  emptyBox,
  identity,
  includeBox,
  includePart,
  includeRange,
  isEmpty,
  type Item,
  type Matrix,
  middle,
  middleOf,
  modelMatrix,
  placedPart,
  type Placement,
  side,
  transformed,
  transformVector,
  unitOf,
} from '../../core/index.ts';
import type { Span, Triple } from './span.ts';

const AXES = [0, 1, 2];
const FACES = [0, 1, 2, 3, 4, 5];
/** A vertex this share of the length from an end belongs to that end. */
const END_DEPTH = 0.005;
/** A vertex this share of a box's sides from its corner counts as there, which allows for a small chamfer. */
const AT_CORNER = 0.04;

const toLocal = identity();
const matrix = identity();
const loose = emptyBox();

const cornersOf = (box: Box) =>
  Array.from({ length: 8 }, (_, bits) => AXES.map((axis) => box[axis + 3 * ((bits >> axis) & 1)]) as Triple);

/** How far a box reaches past another at one of their faces. */
const beyond = (box: Box, other: Box, face: number) => (box[face] - other[face]) * (face < 3 ? -1 : 1);

/** Sides that differ only by rounding count as equal, or a round part's dimension could flip between them. */
function longestAxis(box: Box): number {
  const sides = AXES.map((axis) => side(box, axis));
  return sides.findIndex((length) => length >= Math.max(...sides) * 0.999);
}

const localMatrix = (item: Item) => mat4.multiply(matrix, toLocal, modelMatrix(item)) as Matrix;

function include(box: Box, item: Item, exact: boolean): Box {
  includePart(box, placedPart(item), item.placement.pose, localMatrix(item), exact);
  return box;
}

/** Visits an item's vertices that lie within `depth` of a plane. `own` is its box. */
function eachAtEnd(item: Item, own: Box, axis: number, plane: number, depth: number, visit: (point: Triple) => void) {
  const { part, placement } = item;
  // The vertices at the end of a part that moves would keep changing.
  if (part.skinned || part.copies || part.geometry.targets?.length || placement.player?.moving) {
    return visit(middleOf(own) as Triple);
  }
  const { position } = part.geometry.vertices;
  const { array } = position;
  const unit = unitOf(position);
  mat4.multiply(matrix, localMatrix(item), placement.pose.matrices[part.matrix]);
  const along = (each: number, at: number) =>
    transformed(matrix, each, array[at * 3] * unit, array[at * 3 + 1] * unit, array[at * 3 + 2] * unit);
  eachVertex(part.geometry, (vertex) => {
    if (Math.abs(along(axis, vertex) - plane) <= depth) visit([along(0, vertex), along(1, vertex), along(2, vertex)]);
  });
}

/** The edges of a box along an axis that have a vertex at both ends, as those of a block do. */
function edgesOf(box: Box, axis: number, ends: Triple[][]): Span[] {
  const outline = cornersOf(box);
  const isAt = (corner: Triple) => (point: Triple) =>
    AXES.every((each) => each === axis || Math.abs(point[each] - corner[each]) <= side(box, each) * AT_CORNER);
  return outline
    .filter((corner, bits) => !((bits >> axis) & 1) && ends.every((points) => points.some(isAt(corner))))
    .map((from) => ({ ...spanBetween(from, from.with(axis, box[axis + 3]) as Triple), outline }));
}

/** Measures some parts, to the vertex, along an axis or else along their longest side. */
export class Gauge {
  private readonly lastLoose = emptyBox();
  private span?: Span;

  constructor(
    private readonly items: Item[],
    private readonly axis?: number,
  ) {}

  /** `world` places the axes to measure in. Vertices are gone through only after the parts have moved in those. */
  measure(world: Matrix): Span {
    mat4.invert(toLocal, world);
    clearBox(loose);
    for (const item of this.items) include(loose, item, false);
    // Turning the parent leaves rounding errors.
    const tolerance = (side(loose, 0) + side(loose, 1) + side(loose, 2)) * 1e-7;
    if (this.span && loose.every((value, at) => Math.abs(value - this.lastLoose[at]) <= tolerance)) return this.span;
    this.lastLoose.set(loose);
    return (this.span = this.findSpan());
  }

  private findSpan(): Span {
    const { items } = this;
    const bounds = items.map((item) => include(emptyBox(), item, false));
    const boxes: Box[] = [];
    const boxOf = (at: number) => (boxes[at] ??= include(emptyBox(), items[at], true));
    // The outermost parts come first, and the vertices of those that then lie within are never gone through.
    const box = emptyBox();
    for (const among of [loose, box]) {
      bounds.forEach((bound, at) => {
        if (FACES.some((face) => beyond(bound, among, face) >= 0 && beyond(bound, box, face) > 0))
          includeBox(box, boxOf(at));
      });
    }
    const axis = this.axis ?? Math.max(longestAxis(box), 0);
    const depth = side(box, axis) * END_DEPTH;
    const faces = [axis, axis + 3];
    const ends = faces.map((face) => {
      const points: Triple[] = [];
      const reaches = (own: Box) => beyond(own, box, face) >= -depth;
      bounds.forEach((bound, at) => {
        if (!reaches(bound) || !reaches(boxOf(at))) return;
        eachAtEnd(items[at], boxOf(at), axis, box[face], depth, (point) => points.push(point));
      });
      return points;
    });
    const feet = faces.map((face, end) => {
      const foot = emptyBox();
      for (const point of ends[end]) for (const each of AXES) includeRange(foot, each, point[each], point[each]);
      if (isEmpty(foot)) foot.set(box);
      foot[axis] = foot[axis + 3] = box[face];
      return foot;
    });
    // It runs through the middle, or as near to that as both feet allow.
    const across = (each: number) =>
      feet.reduce((sum, foot) => sum + clamp(middle(box, each), foot[each], foot[each + 3]), 0) / 2;
    const [from, to] = faces.map((face) => AXES.map((each) => (each === axis ? box[face] : across(each))) as Triple);
    return { from, to, feet, outline: cornersOf(box), edges: edgesOf(box, axis, ends) };
  }
}

/** From one point to another. */
export const spanBetween = (from: Triple, to: Triple): Span => ({
  from,
  to,
  feet: [from, to].map((point) => Float64Array.of(...point, ...point)),
  outline: [],
});

/** A span's length in the units of a model's file. A built-in shape has none, so it is measured in the world's. */
export function lengthOf({ from, to }: Span, world: Matrix, placement?: Placement): number {
  matrix.set(world);
  if (placement?.node.files.src) mat4.multiply(matrix, mat4.invert(matrix, placement.matrix)!, world);
  return Math.hypot(
    ...transformVector(
      matrix,
      to.map((value, axis) => value - from[axis]),
    ),
  );
}
