import { mat4, vec3 } from 'gl-matrix';
import { type Box, emptyBox, identity, includeBox, type Item, longestSide, middle, side } from '../../core/index.ts';
import { DepthGrid, Solids } from './depth-grid.ts';

// Finds a straight way out for parts: one along which no ray through them meets another part further on.

/** Parts may overlap by this share of their size and still only touch. */
const TOUCH = 0.01;
/** Ways whose blocked shares differ by less than this are equally free: threads overlap their holes. */
const AS_FREE = 0.08;
/** The gap that is left once a part is clear: this share of the whole assembly, or more of its own breadth. */
const GAP = { whole: 0.15, own: 0.35 };
/** A part is clear when it is past all that lies within this share of its breadth beside it. */
const BESIDE = 0.2;
/** With more pieces than this in a step, they are taken as one, which bounds the time. */
const MOST_PIECES = 32;
/** Of equally free ways, the shortest wins. These lengthen the ways down, and toward the middle of the assembly. */
const HANDICAPS = { down: 1.6, inward: 1.5 };

interface Way {
  /** In the world, far enough to clear. */
  offset: number[];
  /** The share of the piece that would run into something. */
  blocked: number;
  /** The same as an area. */
  blockedArea: number;
  cost: number;
}

const boxOf = (solids: Solids, items: Item[]) =>
  items.reduce((box, item) => includeBox(box, solids.boxOf(item)), emptyBox());

/** The ways along both directions of one axis. */
function waysAlong(toWorld: mat4, solids: Solids, piece: Item[], others: Item[], whole: Box, axis: number): Way[] {
  const box = boxOf(solids, piece);
  const wider = box.map((edge, at) => edge + side(box, at % 3) * (at < 3 ? -BESIDE : BESIDE));
  const [own, ahead] = [piece, others].map((items) => new DepthGrid(solids, items, box, axis));
  const around = new DepthGrid(solids, others, wider, axis);
  const sides = [side(box, (axis + 1) % 3), side(box, (axis + 2) % 3)];
  const gap = Math.max(longestSide(whole) * GAP.whole, Math.min(...sides) * GAP.own);
  const rays = [...own.first.keys()].filter((ray) => own.first[ray] < Infinity);
  const touch = longestSide(box) * TOUCH;
  return [1, -1].map((sign) => {
    const [rear, front] = sign > 0 ? (['first', 'last'] as const) : (['last', 'first'] as const);
    const hits = rays.filter((ray) => sign * (ahead[front][ray] - own[rear][ray]) > touch);
    const start = sign * box[sign > 0 ? axis : axis + 3];
    const distance = Math.max(start, ...around[front].map((depth) => sign * depth)) - start + gap;
    const offset = [0, 1, 2].map((each) => toWorld[axis * 4 + each] * sign * distance);
    const isDown = offset[1] < -vec3.length(offset) / 2;
    const isInward = sign * (middle(box, axis) - middle(whole, axis)) < -touch;
    const cost = vec3.length(offset) * (isDown ? HANDICAPS.down : 1) * (isInward ? HANDICAPS.inward : 1);
    // A sheet that is seen edge-on meets no ray, which says nothing for that way.
    if (!rays.length) return { offset, blocked: 1, blockedArea: Infinity, cost };
    const blockedArea = (hits.length / own.first.length) * sides[0] * sides[1];
    return { offset, blocked: hits.length / rays.length, blockedArea, cost };
  });
}

function bestOf<T extends Pick<Way, 'blocked' | 'cost'>>(ways: T[]): T {
  const least = Math.min(...ways.map(({ blocked }) => blocked));
  return ways
    .filter(({ blocked }) => blocked <= least + AS_FREE)
    .reduce((best, way) => (way.cost < best.cost ? way : best));
}

/** A matrix with only the directions of its axes. */
function axesOf(matrix: mat4): mat4 {
  const axes = identity();
  for (const at of [0, 4, 8]) axes.set(vec3.normalize([0, 0, 0], [matrix[at], matrix[at + 1], matrix[at + 2]]), at);
  return axes;
}

/** For each piece, an offset in the world that takes it clear of `others`. If one direction frees them all, they share it. */
export function freeOffsets(pieces: Item[][], others: Item[]): number[][] {
  if (!others.length) return pieces.map(() => [0, 0, 0]);
  if (pieces.length > MOST_PIECES) return Array(pieces.length).fill(freeOffsets([pieces.flat()], others)[0]);
  const finderIn = (matrix: mat4) => {
    const toWorld = axesOf(matrix);
    const solids = new Solids(mat4.invert(identity(), toWorld) ?? toWorld);
    const whole = boxOf(solids, [...others, ...pieces.flat()]);
    return (piece: Item[]) => [1, 0, 2].flatMap((axis) => waysAlong(toWorld, solids, piece, others, whole, axis));
  };
  const table = pieces.map(finderIn(pieces[0][0].placement.matrix));
  const shared = bestOf(
    table[0].map((_, way) => ({
      way,
      blocked: Math.max(...table.map((ways) => ways[way].blocked)),
      cost: table.reduce((sum, ways) => sum + ways[way].cost, 0),
    })),
  );
  if (shared.blocked <= AS_FREE) {
    const longest = table.map((ways) => ways[shared.way].offset).sort((a, b) => vec3.length(b) - vec3.length(a))[0];
    return pieces.map(() => longest);
  }
  return table.map((ways, at) => {
    if (bestOf(ways).blocked <= AS_FREE) return bestOf(ways).offset;
    // A bolt that is set at an angle comes out along an axis of its own.
    const [{ part, placement }] = pieces[at];
    const own = finderIn(mat4.multiply(identity(), placement.matrix, placement.layout.rest.matrices[part.node]));
    const all = [...ways, ...own(pieces[at])];
    if (bestOf(all).blocked <= AS_FREE) return bestOf(all).offset;
    // With no free way, it goes where the least is in its way: a screw lengthwise.
    const least = Math.min(...all.map(({ blockedArea }) => blockedArea));
    return bestOf(all.filter(({ blockedArea }) => blockedArea <= least * (1 + AS_FREE))).offset;
  });
}
