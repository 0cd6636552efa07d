import { vec3 } from 'gl-matrix';
import { clamp } from '../math/numbers.ts';
import { farCorner, nextCorner, type Surface } from './adjacency.ts';
import type { Steps } from '../util/steps.ts';
import { cached } from '../util/cached.ts';

// CAD programs cut each face into triangles by itself, so faces meet in Ts and hairline cracks. Those are no borders:
// whether they get a line must depend on the angle between the faces, as for any other edge.

/** A crack is at most these shares of the mesh's size and of its longer edge wide. */
const WIDEST = 0.004;
const STEEPEST = 0.12;
/** The cosine of the largest angle between its two edges. */
const PARALLEL = 0.9;
/** Borders are filed in a grid with this many cells to a side, and only so many in each. */
const CELLS = 32;
const MOST_IN_CELL = 256;
/** Borders between pauses. Each looks at hundreds of others. */
const BATCH = 64;

const [start, along, center, otherStart, otherAlong, gap, point] = Array.from({ length: 7 }, () => new Float64Array(3));

function readPoint(out: vec3, { places, points }: Surface, corner: number): vec3 {
  const at = places[corner] * 3;
  return vec3.set(out, points[at], points[at + 1], points[at + 2]);
}

/** Returns its length. */
function readEdge(from: vec3, to: vec3, surface: Surface, corner: number): number {
  return vec3.length(vec3.subtract(to, readPoint(to, surface, nextCorner(corner)), readPoint(from, surface, corner)));
}

/** The border that lies closest beside the edge that has just been read, if one is close enough. */
function findMate(surface: Surface, corner: number, length: number, candidates: number[]): number | undefined {
  let [mate, least] = [undefined as number | undefined, surface.size * WIDEST];
  for (const other of candidates) {
    if (Math.floor(other / 3) === Math.floor(corner / 3)) continue;
    const otherLength = readEdge(otherStart, otherAlong, surface, other);
    if (Math.abs(vec3.dot(along, otherAlong)) < PARALLEL * length * otherLength) continue;
    const share = vec3.dot(vec3.subtract(gap, center, otherStart), otherAlong) / otherLength ** 2;
    const width = vec3.length(vec3.scaleAndAdd(gap, gap, otherAlong, -clamp(share, 0, 1)));
    if (Math.abs(share - 0.5) > 0.55 || width > Math.min(least, STEEPEST * Math.max(length, otherLength))) continue;
    [mate, least] = [other, width];
  }
  return mate;
}

/**
 * `borders` are the corners at which edges with one triangle start. For each that has another beside it, `bridge` gets
 * its place in that list, the other's corner, and a point that the other's triangle would pass through if the crack
 * were closed.
 */
export function* bridgeCracks(
  surface: Surface,
  borders: number[],
  bridge: (border: number, mate: number, point: vec3) => void,
): Steps {
  const side = surface.size / CELLS;
  const cell = (place: number) => Math.floor(place / side) & 1023;
  const keyOf = (x: number, y: number, z: number) => (cell(x) << 20) | (cell(y) << 10) | cell(z);
  const grid = new Map<number, number[]>();
  for (const [at, corner] of borders.entries()) {
    const steps = Math.ceil((readEdge(start, along, surface, corner) / side) * 2);
    // Each point along it is filed in all the cells that it is near.
    const reach = surface.size * WIDEST + vec3.length(along) / steps / 2;
    for (let step = 0; step < steps; step++) {
      const [x, y, z] = vec3.scaleAndAdd(point, start, along, (step + 0.5) / steps);
      for (let way = 0; way < 8; way++) {
        const key = keyOf(
          x + (way & 1 ? reach : -reach),
          y + (way & 2 ? reach : -reach),
          z + (way & 4 ? reach : -reach),
        );
        const filed = cached(grid, key, () => []);
        if (filed.length < MOST_IN_CELL && filed.at(-1) !== corner) filed.push(corner);
      }
    }
    if (at % BATCH === 0) yield;
  }

  for (const [at, corner] of borders.entries()) {
    if (at % BATCH === 0) yield;
    const length = readEdge(start, along, surface, corner);
    vec3.scaleAndAdd(center, start, along, 0.5);
    const mate = findMate(surface, corner, length, grid.get(keyOf(center[0], center[1], center[2])) ?? []);
    if (mate === undefined) continue;
    const mateLength = readEdge(otherStart, otherAlong, surface, mate);
    vec3.subtract(gap, readPoint(gap, surface, farCorner(mate)), otherStart);
    vec3.scaleAndAdd(gap, gap, otherAlong, -vec3.dot(gap, otherAlong) / mateLength ** 2);
    bridge(at, mate, vec3.scaleAndAdd(point, center, gap, length / vec3.length(gap)));
  }
}
