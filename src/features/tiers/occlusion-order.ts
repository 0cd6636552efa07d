// Sorting by centres fails for things of unlike size: the far end of a sheet is behind the sheet's centre, and so is
// what is printed there. Where a plane parts two things, the one on the eye's side is in front, wherever their centres are.
// What is inside a shell is behind its near side.
import type { vec3 } from 'gl-matrix';
import { drawsBothSides, halfDiagonal, type Job, memoizeWeakly, middle, side, type Sorted } from '../../core/index.ts';
import type { OrientedBox } from './oriented-box.ts';

/** How many pairs may be compared in one sort: about a millisecond's worth. That is all pairs of up to 64 things. */
const MOST_PAIRS = 4096;
/** Of more, each is compared only with the few whose area is this many times the mean. */
const LARGE = 4;
/** As a share of their size: things that overlap by less only touch, but for the rounding of 32-bit floats. */
const TOUCHING = 1e-5;

type BoxOf = (entry: Sorted) => OrientedBox;

interface Layer {
  entry: Sorted;
  radius: number;
  /** From the eye to its centre. */
  offset: vec3;
  distance: number;
  box?: OrientedBox;
  /** What must be drawn before it. */
  behind: Layer[];
  /** For a two-sided shell around other things: its far side, which comes before those. */
  farSide?: Layer;
}

/** gl-matrix's own is called with every kind of array, which makes it several times slower. */
const dot = (a: vec3, b: vec3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

const reachAlong = ({ halves }: OrientedBox, axis: vec3) =>
  Math.abs(dot(halves[0], axis)) + Math.abs(dot(halves[1], axis)) + Math.abs(dot(halves[2], axis));

/** Whether their bounding spheres may overlap in the picture: the sine of the angle between them is small enough. */
const mayOverlap = (a: Layer, b: Layer) =>
  (a.distance * b.distance) ** 2 - dot(a.offset, b.offset) ** 2 <= (a.radius * b.distance + b.radius * a.distance) ** 2;

/** Positive if `a` covers `b`, negative if `b` covers `a`, 0 if neither can cover the other, and nothing if no face's plane parts them. */
function compare(a: Layer, b: Layer, eye: vec3, boxOf: BoxOf): number | undefined {
  const [one, other] = [(a.box ??= boxOf(a.entry)), (b.box ??= boxOf(b.entry))];
  const slack = (a.radius + b.radius) * TOUCHING;
  let [aMayCover, bMayCover, areCoplanar] = [true, true, false];
  for (let face = 0; face < 6; face++) {
    const axis = (face < 3 ? one : other).normals[face % 3];
    const [atA, atB] = [dot(one.center, axis), dot(other.center, axis)];
    const [reachA, reachB] = [reachAlong(one, axis), reachAlong(other, axis)];
    const distance = Math.abs(atB - atA);
    if (distance + reachA + reachB <= slack) areCoplanar = true;
    else if (distance >= reachA + reachB - slack) {
      // The eye's place on the way from `a` to `b`. To look through one at the other, it must be outside the gap.
      const atEye = (dot(eye, axis) - atA) * Math.sign(atB - atA);
      aMayCover &&= atEye < reachA;
      bMayCover &&= atEye > distance - reachB;
    }
  }
  if (!aMayCover || !bMayCover) return +aMayCover - +bMayCover;
  // Of a decal and a surface in one plane, the later wins, as in any tie.
  return areCoplanar ? a.entry.order - b.entry.order : undefined;
}

const sidesOf = memoizeWeakly((job: Job) =>
  (['front', 'back'] as const).map((cull): Job => ({ ...job, pass: { ...job.pass, cull } })),
);

/** Gives a two-sided shell's far side a layer of its own, so that what is inside can come between the two. */
function splitSides(shell: Layer): void {
  const { what } = shell.entry;
  if (what.passes || !drawsBothSides(what.items[0], what.job)) return;
  const [far, near] = sidesOf(what.job).map((job) => ({ ...shell.entry, what: { ...what, job } }));
  shell.farSide = { ...shell, entry: far, behind: [] };
  shell.entry = near;
  shell.behind.push(shell.farSide);
}

/** The places in the list of the things that all others are compared with. */
function largestOf(sorted: Sorted[]): number[] {
  const count = Math.floor(MOST_PAIRS / sorted.length);
  if (count >= sorted.length) return [...sorted.keys()];
  if (!count) return [];
  const areas = sorted.map(({ box }) => side(box, 0) * (side(box, 1) + side(box, 2)) + side(box, 1) * side(box, 2));
  const least = (LARGE * areas.reduce((sum, each) => sum + each)) / areas.length;
  const large = [...areas.keys()].filter((at) => areas[at] > least);
  return large.sort((a, b) => areas[b] - areas[a]).slice(0, count);
}

/** Brings together things that share their passes, as parts of glass do, wherever the change of order can't show. */
function gather(ordered: Layer[], areApart: (a: Layer, b: Layer) => boolean): void {
  let [start, end] = [0, 0];
  for (let at = 0; at < ordered.length; at++) {
    const next = ordered[at];
    const { passes } = next.entry.what;
    if (typeof passes !== 'function') continue;
    const run = ordered.slice(start, end);
    // What lies between goes before the run, or else after the next, unless it overlaps something that it would pass.
    const [before, after]: Layer[][] = [[], []];
    for (const other of ordered.slice(end, at)) {
      ([...run, ...after].every((each) => areApart(each, other)) ? before : after).push(other);
    }
    if (run[0]?.entry.what.passes === passes && after.every((other) => areApart(other, next))) {
      ordered.splice(start, at + 1 - start, ...before, ...run, next, ...after);
      start += before.length;
      end = start + run.length + 1;
    } else {
      [start, end] = [at, at + 1];
    }
  }
}

/** From a list that is sorted from back to front by centres, one in which nothing comes before what it covers. */
export function orderByOcclusion(sorted: Sorted[], eye: vec3, boxOf: BoxOf): Sorted[] {
  const large = largestOf(sorted);
  if (!large.length) return sorted;
  const layers = sorted.map((entry): Layer => {
    const offset = [0, 1, 2].map((axis) => middle(entry.box, axis) - eye[axis]);
    return { entry, radius: halfDiagonal(entry.box), offset, distance: Math.sqrt(dot(offset, offset)), behind: [] };
  });
  const parted: [front: Layer, back: Layer][] = [];
  const nested: [outer: Layer, inner: Layer][] = [];
  const done = new Set<Layer>();
  for (const a of large.map((at) => layers[at])) {
    done.add(a);
    for (const b of layers) {
      const order = !done.has(b) && mayOverlap(a, b) ? compare(a, b, eye, boxOf) : 0;
      if (order) parted.push(order > 0 ? [a, b] : [b, a]);
      else if (order === 0) continue;
      else if (a.box!.encloses(b.box!)) nested.push([a, b]);
      else if (b.box!.encloses(a.box!)) nested.push([b, a]);
    }
  }
  for (const [outer] of nested) splitSides(outer);
  for (const [front, back] of parted) (front.farSide ?? front).behind.push(back);
  for (const [outer, inner] of nested) {
    outer.behind.push(inner);
    if (outer.farSide) (inner.farSide ?? inner).behind.push(outer.farSide);
  }

  // A topological sort, which keeps the given order wherever it may, and in a cycle.
  const seen = new Set<Layer>();
  const ordered: Layer[] = [];
  const place = (layer: Layer) => {
    if (seen.has(layer)) return;
    seen.add(layer);
    layer.behind.sort((a, b) => b.entry.depth - a.entry.depth).forEach(place);
    ordered.push(layer);
  };
  layers.forEach(place);
  gather(ordered, (a, b) => !mayOverlap(a, b) || compare(a, b, eye, boxOf) === 0);
  return ordered.map(({ entry }) => entry);
}
