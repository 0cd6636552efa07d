import { clamp } from '../../math/numbers.ts';
import { cached } from '../../util/cached.ts';
import { pickMany } from '../../runtime/pick.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { Perch } from './perch.ts';
import { Rounds } from './rounds.ts';
import { survey, type Wanted } from './survey.ts';

/** A point whose line of sight is to be checked. Its `own` items cannot hide it. */
export interface Spot extends Wanted {
  /** In front of the camera. */
  depth: number;
  perch?: Perch;
  /** Nothing until it has been checked once. */
  occluded?: boolean;
  show(occluded: boolean): void;
}

/** Between checks of a moving picture, in milliseconds. */
const PAUSE = 200;
/** What is fainter than this hides nothing. */
const FAINT = 0.5;
/** A point may lie this share of the content's radius under a surface and still be on it. */
const SKIN = 0.03;

/** Moves perches to where their parts are seen. Returns the spots that have moved. */
async function relocate(scene: LiveScene, spots: Spot[]): Promise<Spot[]> {
  const hops = spots.map(({ perch }) => perch!.prepareHop());
  const points = await survey(scene, spots, FAINT);
  points.forEach((point, at) => point && hops[at](point) && scene.redraw());
  return spots.filter((_, at) => points[at]);
}

/** Finds which spots are hidden, by one pick for them all. */
async function look(scene: LiveScene, spots: Spot[]): Promise<void> {
  const { pictureRevision } = scene;
  const [eye, forward] = [scene.camera.eye.slice(), scene.camera.forward.slice()];
  const depths = spots.map(({ depth }) => depth - scene.framing.content.radius * SKIN);
  const isArriving = scene.isTransitioning;
  const fresh = isArriving
    ? []
    : spots.flatMap(({ perch }) => (perch && (perch.isStale || !perch.isChecked) ? perch : []));
  for (const perch of fresh) perch.isStale = false;
  const hits = await pickMany(
    scene,
    spots.map(({ x, y }) => [clamp(x, -1, 1), clamp(y, -1, 1)]),
    FAINT,
  );
  const showsOwn = (at: number) => !!hits[at] && spots[at].own.includes(hits[at].item);

  // A dot holds on to its spot for as long as the picture moves.
  const isAtRest = scene.pictureRevision === pictureRevision && !scene.moving;
  const doubtful = spots.filter(
    ({ perch, isInView }, at) => perch && (fresh.includes(perch) || (isAtRest && !(isInView && showsOwn(at)))),
  );
  const found = doubtful.length ? await relocate(scene, doubtful) : [];
  if (fresh.some(({ isChecked }) => !isChecked)) scene.redraw();
  for (const perch of fresh) perch.isChecked = true;

  hits.forEach((hit, at) => {
    const spot = spots[at];
    const depth = hit?.position.reduce((sum, value, axis) => sum + (value - eye[axis]) * forward[axis], 0);
    const occluded = !!hit && !showsOwn(at) && !found.includes(spot) && depth! < depths[at];
    if (occluded !== spot.occluded) spot.show((spot.occluded = occluded));
  });
}

const checkers = new WeakMap<LiveScene, Rounds<Spot>>();

export const occlusionOf = (scene: LiveScene): Rounds<Spot> =>
  cached(checkers, scene, () => scene.plugins.add(new Rounds(scene, look, PAUSE)));
