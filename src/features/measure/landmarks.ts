import { vec3 } from 'gl-matrix';
import {
  cached,
  type Edges,
  farCorner,
  findEdges,
  type Geometry,
  inBatches,
  nextCorner,
  NONE,
  RADIANS,
  type Steps,
} from '../../core/index.ts';
import { centerOf, type Point } from './circle.ts';

/** What can be snapped to on a geometry, in its own axes. */
export interface Landmarks {
  edges: [Point, Point][];
  corners: Point[];
  /** Each with the points that lie on it. */
  circles: { center: Point; rim: Point[] }[];
}

/** A surface that bends this much has an edge. It is just under the 30° of a common chamfer. */
const CREASE = 29 * RADIANS;
/** A line of edges that turns by more has a corner. That of an eight-sided hole turns by 45°. */
const CORNER = 50 * RADIANS;
/** Two edges that turn by more than `CREASE` are no curve if one is this many times as long as the other. */
const UNEVEN = 1.5;

const from = (origin: Point, point: Point) => vec3.subtract([0, 0, 0], point, origin);

/** The neighbours of each point along creases and borders. */
function* linkCreases(
  { surface, sides, bridges, smooth }: Edges,
  edges: Landmarks['edges'],
): Steps<Map<Point, Point[]>> {
  const { places, points } = surface;
  const read = (array: ArrayLike<number>, at: number): Point => [array[at * 3], array[at * 3 + 1], array[at * 3 + 2]];
  const shared = new Map<number, Point>();
  const neighbors = new Map<Point, Point[]>();
  const bendAt = (corner: number, far: number) => {
    const [start, end, one] = [corner, nextCorner(corner), farCorner(corner)].map((each) => read(points, places[each]));
    const other = far < NONE ? read(bridges, NONE - far - 1) : read(points, places[far]);
    const [first, second] = [one, other].map((point) => vec3.cross([0, 0, 0], from(start, end), from(start, point)));
    return Math.PI - vec3.angle(first, second);
  };
  yield* inBatches(sides.length / 2, (first, last) => {
    for (let edge = first; edge < last; edge++) {
      const [corner, far] = [sides[edge * 2], sides[edge * 2 + 1]];
      if (smooth[edge] || (far !== NONE && bendAt(corner, far) < CREASE)) continue;
      const [start, end] = [places[corner], places[nextCorner(corner)]].map((place) =>
        cached(shared, place, () => read(points, place)),
      );
      edges.push([start, end]);
      cached(neighbors, start, () => []).push(end);
      cached(neighbors, end, () => []).push(start);
    }
  });
  return neighbors;
}

function isCorner(point: Point, neighbors: Point[]): boolean {
  if (neighbors.length !== 2) return neighbors.length > 2;
  const [one, other] = neighbors.map((neighbor) => from(point, neighbor));
  const turn = Math.PI - vec3.angle(one, other);
  const lengths = [one, other].map((edge) => vec3.length(edge));
  return turn > (Math.max(...lengths) > UNEVEN * Math.min(...lengths) ? CREASE : CORNER);
}

export function* findLandmarks(geometry: Geometry): Steps<Landmarks> {
  const landmarks: Landmarks = { edges: [], corners: [], circles: [] };
  const neighbors = yield* linkCreases(yield* findEdges(geometry, false), landmarks.edges);
  const passed = new Set<Point>();
  const leadsOn = (point: Point) => neighbors.get(point)!.length === 2 && !isCorner(point, neighbors.get(point)!);

  /** The points from `next` on, away from `last`, up to a corner or once round. */
  const walk = (last: Point, next: Point) => {
    const line: Point[] = [];
    while (!passed.has(next)) {
      line.push(next);
      if (!leadsOn(next)) break;
      passed.add(next);
      const [one, other] = neighbors.get(next)!;
      [last, next] = [next, one === last ? other : one];
    }
    return line;
  };
  const all = [...neighbors];
  yield* inBatches(all.length, (first, last) => {
    for (const [point, around] of all.slice(first, last)) {
      if (isCorner(point, around)) landmarks.corners.push(point);
      if (passed.has(point) || !leadsOn(point)) continue;
      passed.add(point);
      const rim = [...walk(point, around[0]).reverse(), point, ...walk(point, around[1])];
      const center = centerOf(rim);
      if (center) landmarks.circles.push({ center, rim });
    }
  });
  return landmarks;
}
