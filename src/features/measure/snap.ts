import { vec3 } from 'gl-matrix';
import {
  BackgroundTask,
  cssSize,
  type Geometry,
  type Hit,
  hitOn,
  isRigid,
  type Item,
  type LiveScene,
  locate,
  memoizeWeakly,
  Pacer,
  type Pair,
  pickMany,
  type Point as ClientPoint,
  PointerController,
  project,
  readBack,
} from '../../core/index.ts';
import { type Candidate, candidatesOn, type SnapKind } from './candidates.ts';
import type { Point } from './circle.ts';
import { findLandmarks } from './landmarks.ts';

/** A point to measure from: on a landmark, or else where the pointer meets the surface. */
export interface Snap extends Hit {
  kind?: SnapKind;
}

/** In CSS pixels. Parts are looked for in these rings, since a pointer in the middle of a hole is on none of it. */
const RINGS = [3, 8, 20, 50, 120];
const RING_SAMPLES = 8;
/** In CSS pixels. An edge is the very limit of its part, so the part is looked for this far around it. */
const AROUND = 1.5;
/** A surface within this many pixels' lengths of a point is the one that the point is on, even at a slant. */
const SAME_SURFACE = 8;
/** How many of each kind are checked against the picture. */
const MOST_CHECKED = 12;

const landmarksOf = memoizeWeakly((geometry: Geometry) => new BackgroundTask(findLandmarks(geometry)));

const ring = ([x, y]: Pair, radius: number, count: number): Pair[] =>
  Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / count;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** What is seen at places in CSS pixels. One outside the picture is looked at from its border. */
function pickAll(scene: LiveScene, places: Pair[]): Promise<(Hit | null)[]> {
  const [width, height] = cssSize(scene);
  const within = (value: number) => Math.max(-1, Math.min(value, 1));
  const spots = places.map(([x, y]): Pair => [within((2 * x) / width - 1), within(1 - (2 * y) / height)]);
  return readBack(pickMany(scene, spots));
}

/** The first candidate that is drawn and that nothing hides. */
async function firstSeen(scene: LiveScene, candidates: Candidate[]): Promise<Candidate | undefined> {
  const { camera } = scene;
  const points = [...new Set(candidates.flatMap(({ position, witnesses }) => [position, ...witnesses]))];
  const samples = points.map((point) => ring(project(scene, point) ?? [0, 0], AROUND, 4));
  const hits = await pickAll(scene, samples.flat());
  const hitsAround = (point: Point) => hits.slice(points.indexOf(point) * 4).slice(0, 4);
  const slackAt = (point: Point) => {
    const depth = camera.perspective ? camera.depthOf(...point) : camera.orbit.distance;
    return (SAME_SURFACE * 2 * depth * camera.orbit.spread) / cssSize(scene)[1];
  };
  const isDrawn = (point: Point) =>
    hitsAround(point).some((hit) => hit && vec3.distance(hit.position, point) < slackAt(point));
  const isClear = (point: Point) =>
    hitsAround(point).some(
      (hit) => !hit || camera.depthOf(...hit.position) > camera.depthOf(...point) - slackAt(point),
    );
  // A shaft may stand in a hole, and hide its centre, while all of its rim is in plain view.
  const isSeen = ({ position, witnesses }: Candidate) =>
    witnesses.every(isDrawn) || (witnesses.some(isDrawn) && isClear(position));
  return candidates.find(isSeen);
}

/** The best landmark within `reach` CSS pixels of a point of the viewport, or else the surface there. */
export async function snapAt(scene: LiveScene, point: ClientPoint, reach: number, signal: AbortSignal) {
  const controller = scene.plugins.use(PointerController);
  // A ghost is taken only if nothing is behind it.
  const hit: Snap | null = (await controller.pick(point)) ?? (await controller.pick(point, true));
  const [x, y] = locate(scene.host.pictureBox, point);
  const [width, height] = cssSize(scene);
  const pointer: Pair = [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  const places = RINGS.flatMap((radius) => ring(pointer, radius, RING_SAMPLES));
  const near = [hit, ...(await pickAll(scene, places))];
  const items = [...new Set(near.flatMap((each): Item | [] => each?.item ?? []))].filter(({ part }) => isRigid(part));

  const pacer = new Pacer(signal);
  const all: Candidate[][] = [];
  for (const item of items) {
    const landmarks = await pacer.run(landmarksOf(item.part.geometry).finish());
    all.push(candidatesOn(scene, item, landmarks, pointer, reach));
  }
  // Seen end on, as in a front view, the two ends of an edge are in one place. The nearer is meant.
  const depthOf = ({ position }: Candidate) => scene.camera.depthOf(...position);
  const ranked = all.flat().sort((a, b) => Math.round(a.rank) - Math.round(b.rank) || depthOf(a) - depthOf(b));
  const checked = [false, true].flatMap((isEdge) =>
    ranked.filter(({ kind }) => (kind === 'edge') === isEdge).slice(0, MOST_CHECKED),
  );
  const best = checked.length ? await firstSeen(scene, checked) : undefined;
  return best ? { ...hitOn(best.item, best.position), kind: best.kind } : hit;
}
