import { cached, clamp, type LiveScene, pickMany, type Readback, toClip } from '../../core/index.ts';
import { GpuQueries } from './gpu-queries.ts';
import type { Pin } from './pin.ts';
import { findVisiblePoints } from './visible-points.ts';

/** A hotspot's point, whose line of sight is to be checked. */
export interface Spot {
  pin: Pin;
  /** Whether it is in the picture, and not cut away. */
  isInView: boolean;
  show(occluded: boolean): void;
}

/** Between checks of a moving picture, in milliseconds. */
const PAUSE = 200;
/** What is fainter than this hides nothing. */
const FAINT = 0.5;
/** A point may lie this share of the content's radius under a surface and still be on it: people type round numbers. */
const SKIN = 0.03;
/** A wall that is thicker than this share of the radius hides a point on its back. */
const THINNEST_WALL = 0.002;

/** Moves floating dots to where their parts are seen. Returns the spots that have left their homes. */
function* relocate(scene: LiveScene, spots: Spot[]): Readback<Spot[]> {
  const dots = spots.flatMap(({ pin }) => pin.floating ?? []);
  const floating = spots.filter(({ pin }) => pin.floating);
  const moves = dots.map((dot) => dot.prepareMove());
  const wanted = dots.map(({ home, isHomeKept }, at) => ({ items: floating[at].pin.surfaces, home, isHomeKept }));
  for (const dot of dots) if (dot.state === 'stale') dot.state = 'placed';
  const points = yield* findVisiblePoints(scene, wanted, FAINT);
  points.forEach((point, at) => moves[at](point) && scene.redraw());
  for (const dot of dots.filter(({ state }) => state === 'unplaced')) {
    dot.state = 'placed';
    scene.redraw();
  }
  return floating.filter((_, at) => points[at]);
}

/** Finds which spots are hidden, by one pick for them all. */
function* check(scene: LiveScene, spots: Spot[]): Readback<void> {
  const { pictureRevision, camera, isTransitioning } = scene;
  const [eye, forward] = [camera.eye.slice(), camera.forward.slice()];
  const depthOf = (point: number[]) => point.reduce((sum, value, axis) => sum + (value - eye[axis]) * forward[axis], 0);
  const depths = spots.map(({ pin }) => depthOf(pin.point));
  const places = spots.map(({ pin }) => toClip(scene, pin.point) ?? [0, 0]);
  const hits = yield* pickMany(
    scene,
    places.map(([x, y]) => [clamp(x, -1, 1), clamp(y, -1, 1)]),
    FAINT,
  );
  const showsAnchor = (at: number) => !!hits[at] && spots[at].pin.surfaces.includes(hits[at].item);

  // A dot holds on to its place for as long as the picture moves.
  const isAtRest = scene.pictureRevision === pictureRevision && !scene.moving;
  const lost = spots.filter(({ pin: { floating }, isInView }, at) =>
    floating?.state === 'placed' ? isAtRest && !(isInView && showsAnchor(at)) : floating && !isTransitioning,
  );
  const found = lost.length ? yield* relocate(scene, lost) : [];

  hits.forEach((hit, at) => {
    const spot = spots[at];
    const { pin } = spot;
    if (!hit || found.includes(spot) || ((pin.isWholePart || pin.floating) && showsAnchor(at))) return spot.show(false);
    const gap = (depths[at] - depthOf(hit.position)) / scene.framing.content.radius;
    spot.show(gap > SKIN || (gap > THINNEST_WALL && pin.isOnBackOf(hit.item)));
  });
}

const checkers = new WeakMap<LiveScene, GpuQueries<Spot>>();

export const occlusionOf = (scene: LiveScene): GpuQueries<Spot> =>
  cached(checkers, scene, () => scene.plugins.add(new GpuQueries(scene, check, PAUSE)));
