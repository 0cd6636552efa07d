import { vec3 } from 'gl-matrix';

export type Point = [number, number, number];

/** Fewer points than this lie on a circle too often by chance: a rectangle's corners do. */
const FEWEST_POINTS = 5;
/** How far a point may be off the circle, as a share of its radius. A compressed file has rounded them. */
const TOLERANCE = 0.02;
/** In radians: a half circle, less what its chords cut off. A fillet's quarter is no hole. */
const LEAST_SWEEP = 0.9 * Math.PI;

const difference = (a: Point, b: Point) => vec3.subtract([0, 0, 0], a, b);
const cross = (a: vec3, b: vec3) => vec3.cross([0, 0, 0], a, b);

/** The centre of the circle that a line of points follows for at least half a turn, if it does. */
export function centerOf(points: Point[]): Point | undefined {
  if (points.length < FEWEST_POINTS) return undefined;
  const [a, b, c] = [0, 1, 2].map((third) => points[Math.floor((third * points.length) / 3)]);
  const [u, v] = [difference(b, a), difference(c, a)];
  const normal = cross(u, v);
  // The circumcentre of the three.
  const weighed = vec3.scaleAndAdd([0, 0, 0], vec3.scale([0, 0, 0], v, vec3.sqrLen(u)), u, -vec3.sqrLen(v));
  const center = vec3.scaleAndAdd([0, 0, 0], a, cross(weighed, normal), 0.5 / vec3.sqrLen(normal)) as Point;
  const radius = vec3.distance(center, a);
  vec3.normalize(normal, normal);

  const spokes = points.map((point) => difference(point, center));
  const isOn = (spoke: vec3) => Math.hypot(vec3.length(spoke) - radius, vec3.dot(spoke, normal)) < radius * TOLERANCE;
  const sweep = spokes.slice(1).reduce((sum, spoke, at) => sum + vec3.angle(spoke, spokes[at]), 0);
  return spokes.every(isOn) && sweep >= LEAST_SWEEP ? center : undefined;
}
